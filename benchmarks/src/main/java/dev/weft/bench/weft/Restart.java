package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Crashes;
import dev.weft.bench.work.Crashes.Order;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;

/** {@link Work.Restart} on Weft. */
final class Restart implements Trial.Rounds {
    /** Held here because the logging framework forgets the level of a logger that nobody refers to. */
    static final Logger WEFT_LOG = Logger.getLogger("dev.weft");

    private final Work.Restart work;
    private final Crashes crashes;
    private final ActorRef<Order> child;

    private Restart(Work.Restart work, Crashes crashes, ActorRef<Order> child) {
        this.work = work;
        this.crashes = crashes;
        this.child = child;
    }

    static Restart start(Work.Restart work, ActorSystem system) {
        WEFT_LOG.setLevel(Level.OFF);
        Crashes crashes = new Crashes();
        ChildSpec<Order> spec = ChildSpec.of("child", () -> new Child(crashes));
        Supervisor supervisor = SupervisorSpec.oneForOne("supervisor")
                .maxRestarts(Integer.MAX_VALUE, Duration.ofMillis(1))
                .child(spec)
                .start(system);
        return new Restart(work, crashes, supervisor.ref(spec));
    }

    @Override
    public long round() throws Exception {
        for (int i = 0; i < work.crashes(); i++) {
            child.send(Order.CRASH);
        }
        child.send(Order.REPORT);
        return crashes.awaitReport();
    }

    private static final class Child extends BasicActor<Order, Void> {
        private final Crashes crashes;

        Child(Crashes crashes) {
            this.crashes = crashes;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            crashes.started();
            while (true) {
                crashes.obey(receive());
            }
        }
    }
}
