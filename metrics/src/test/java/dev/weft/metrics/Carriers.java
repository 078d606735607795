package dev.weft.metrics;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.SchedulerConfig;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Looks at carriers through plain fibers, which have no context of their own. */
final class Carriers {
    private Carriers() {}

    static ActorSystem system(String name, int carriers, Propagation propagation) {
        return propagation
                .addTo(ActorSystem.builder(name))
                .scheduler(SchedulerConfig.defaults().withCarriers(carriers))
                .build();
    }

    /** Waits until the calling fiber is on another carrier, and gives what the probe saw on the one that it left. */
    static <T> T move(Supplier<T> probe) throws Exception {
        Thread left = Thread.currentThread();
        CompletableFuture<T> seen = new CompletableFuture<>();
        CompletableFuture<Void> moved = new CompletableFuture<>();
        while (!seen.isDone()) {
            Fiber.start(() -> {
                if (left.equals(Thread.currentThread()) && seen.complete(probe.get())) {
                    while (!moved.isDone()) {
                        Thread.onSpinWait();
                    }
                }
                return null;
            });
            Fiber.sleep(1);
        }
        moved.complete(null);
        if (left.equals(Thread.currentThread())) {
            throw new AssertionError("The fiber has not moved");
        }
        return seen.getNow(null);
    }

    /** What the probe sees on the carrier of a system that has one. */
    static <T> T look(ActorSystem system, Supplier<T> probe) throws Exception {
        return Fiber.start(system.scheduler(), "probe", () -> probe.get()).get();
    }
}
