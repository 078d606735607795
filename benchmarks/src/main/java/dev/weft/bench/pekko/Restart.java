package dev.weft.bench.pekko;

import dev.weft.bench.work.Crashes;
import dev.weft.bench.work.Crashes.Order;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.OneForOneStrategy;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.SupervisorStrategy;
import org.apache.pekko.actor.UntypedAbstractActor;
import org.apache.pekko.japi.pf.DeciderBuilder;
import org.apache.pekko.pattern.Patterns;

/** {@link Work.Restart} on Pekko. Orders go straight to the child, whose mailbox outlives a restart. */
final class Restart implements Trial.Rounds {
    private final Work.Restart work;
    private final Crashes crashes = new Crashes();
    private final ActorRef child;

    Restart(Work.Restart work, ActorSystem system) {
        this.work = work;
        ActorRef supervisor = system.actorOf(Props.create(Supervisor.class, Supervisor::new));
        Props props = Props.create(Child.class, () -> new Child(crashes));
        child = (ActorRef) Patterns.ask(supervisor, props, Work.Ask.TIMEOUT)
                .toCompletableFuture()
                .join();
    }

    @Override
    public long round() throws Exception {
        for (int i = 0; i < work.crashes(); i++) {
            child.tell(Order.CRASH, ActorRef.noSender());
        }
        child.tell(Order.REPORT, ActorRef.noSender());
        return crashes.awaitReport();
    }

    private static final class Supervisor extends UntypedAbstractActor {
        private static final SupervisorStrategy ALWAYS_RESTART_SILENTLY = new OneForOneStrategy(
                /* loggingEnabled= */ false,
                DeciderBuilder.matchAny(failure -> SupervisorStrategy.restart()).build());

        @Override
        public SupervisorStrategy supervisorStrategy() {
            return ALWAYS_RESTART_SILENTLY;
        }

        @Override
        public void onReceive(Object props) {
            getSender().tell(getContext().actorOf((Props) props), getSelf());
        }
    }

    private static final class Child extends UntypedAbstractActor {
        private final Crashes crashes;

        Child(Crashes crashes) {
            this.crashes = crashes;
            crashes.started();
        }

        @Override
        public void onReceive(Object order) {
            crashes.obey((Order) order);
        }
    }
}
