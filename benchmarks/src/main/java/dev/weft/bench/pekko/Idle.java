package dev.weft.bench.pekko;

import dev.weft.bench.work.Census;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Work.Idle} on Pekko. The actors are children of one parent, since top-level actors are heavier. */
final class Idle implements Trial.Crowd {
    private enum Step {
        GATHER,
        DISMISS
    }

    private final Census census;
    private final ActorRef parent;

    Idle(Work.Idle work, ActorSystem system) {
        census = new Census(work.actors());
        ActorRef[] children = new ActorRef[work.actors()];
        parent = system.actorOf(Props.create(Parent.class, () -> new Parent(children, census)));
    }

    @Override
    public void gather() throws Exception {
        parent.tell(Step.GATHER, ActorRef.noSender());
        census.awaitArrivals();
    }

    @Override
    public long dismiss() throws Exception {
        parent.tell(Step.DISMISS, ActorRef.noSender());
        return census.awaitDepartures();
    }

    private static final class Parent extends UntypedAbstractActor {
        private final ActorRef[] children;
        private final Props child;

        Parent(ActorRef[] children, Census census) {
            this.children = children;
            this.child = Props.create(Sleeper.class, () -> new Sleeper(census));
        }

        @Override
        public void onReceive(Object step) {
            for (int i = 0; i < children.length; i++) {
                switch ((Step) step) {
                    case GATHER -> children[i] = getContext().actorOf(child);
                    case DISMISS -> children[i].tell(i, getSelf());
                }
            }
        }
    }

    private static final class Sleeper extends UntypedAbstractActor {
        private final Census census;

        Sleeper(Census census) {
            this.census = census;
        }

        @Override
        public void preStart() {
            census.arrive();
        }

        @Override
        public void onReceive(Object number) {
            census.leave((Integer) number);
            getContext().stop(getSelf());
        }
    }
}
