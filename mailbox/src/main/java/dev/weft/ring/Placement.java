package dev.weft.ring;

import dev.weft.agent.IdleStrategy;
import dev.weft.agent.internal.Parking;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where consumers run, and how they wait. With no factory they are fibers, and with no strategy either, agents. */
record Placement(@Nullable ThreadFactory factory, @Nullable Supplier<? extends IdleStrategy> idle) {
    static final Placement FIBERS = new Placement(null, IdleStrategy::parking);
    static final Placement AGENTS = new Placement(null, null);

    static Placement threads(ThreadFactory factory, Supplier<? extends IdleStrategy> idle) {
        return new Placement(Objects.requireNonNull(factory, "factory"), Objects.requireNonNull(idle, "idle"));
    }

    @Nullable
    IdleStrategy strategyFor(Stage stage) {
        if (idle == null) {
            return null;
        }
        IdleStrategy strategy = Objects.requireNonNull(idle.get(), () -> "The idle strategy of " + stage + " is null");
        if (strategy instanceof Parking parking) {
            parking.dedicateTo("an event for " + stage);
        }
        return strategy;
    }
}
