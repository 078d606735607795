package dev.weft.examples.diagnose;

import dev.weft.actor.ActorSnapshot.State;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.Dump;
import dev.weft.actor.ReplyTo;
import dev.weft.examples.diagnose.Faults.Audit;
import dev.weft.examples.diagnose.Faults.Desk;
import dev.weft.examples.diagnose.Faults.Mailer;
import dev.weft.examples.diagnose.Faults.Prices;
import dev.weft.examples.diagnose.Faults.Visitor;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A service with four faults, and the dump that shows them all. {@code --mermaid} prints it as a diagram. */
public final class Diagnose {
    private static final Logger WEFT = Logger.getLogger("dev.weft");
    private static final Duration BRIEF = Duration.ofMillis(100);

    private Diagnose() {}

    public static void main(String[] args) throws InterruptedException {
        WEFT.setLevel(Level.OFF); // the log would tell of the crashes and the pin, but here the dump is to
        Dump dump = run();
        System.out.print(List.of(args).contains("--mermaid") ? dump.toMermaid() : dump.toString());
    }

    static Dump run() throws InterruptedException {
        try (ActorSystem system =
                ActorSystem.builder("shop").treeStopTimeout(BRIEF).build()) {
            ChildSpec<ReplyTo<Boolean>> orders = ChildSpec.of("orders", () -> new Desk("orders", "billing"));
            ChildSpec<String> mailer = ChildSpec.of("mailer", Mailer::new);
            Supervisor shop = SupervisorSpec.oneForOne("shop")
                    .child(orders)
                    .child(ChildSpec.of("billing", () -> new Desk("billing", "orders")))
                    .child(mailer)
                    .child(ChildSpec.of("prices", Prices::new)
                            .backoff(Duration.ofMillis(1), Duration.ofSeconds(1))
                            .retryForever())
                    .child(ChildSpec.of("audit", Audit::new))
                    .start(system);
            for (int i = 0; i < 10_000; i++) {
                system.spawn(new Visitor());
            }
            for (int i = 0; i < 900; i++) {
                shop.ref(mailer).send("receipt " + i);
            }
            var unused = shop.ref(orders).<Boolean>askAsync(reply -> reply, Duration.ofMinutes(1));
            return whenAllHasGoneWrong(system);
        }
    }

    private static Dump whenAllHasGoneWrong(ActorSystem system) throws InterruptedException {
        for (int look = 0; look < 200; look++) {
            Thread.sleep(BRIEF.toMillis());
            Dump dump = system.dump();
            if (!dump.deadlocks().isEmpty()
                    && dump.actors().stream().anyMatch(actor -> actor.pin() != null)
                    && dump.actors().stream().anyMatch(actor -> actor.restarts() >= 8)
                    && dump.actors().stream().noneMatch(actor -> actor.state() == State.READY)) {
                return dump;
            }
        }
        throw new IllegalStateException("the faults did not all show:\n" + system.dump());
    }
}
