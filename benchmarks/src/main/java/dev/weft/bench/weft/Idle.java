package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Census;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;

/** {@link Work.Idle} on Weft. */
final class Idle implements Trial.Crowd {
    private final Work.Idle work;
    private final ActorSystem system;
    private final Census census;
    private final List<ActorRef<Integer>> sleepers;

    Idle(Work.Idle work, ActorSystem system) {
        this.work = work;
        this.system = system;
        census = new Census(work.actors());
        sleepers = new ArrayList<>(work.actors());
    }

    @Override
    public void gather() throws Exception {
        for (int i = 0; i < work.actors(); i++) {
            sleepers.add(system.spawn(new Sleeper(census)));
        }
        census.awaitArrivals();
    }

    @Override
    public long dismiss() throws Exception {
        for (int i = 0; i < sleepers.size(); i++) {
            sleepers.get(i).send(i);
        }
        return census.awaitDepartures();
    }

    private static final class Sleeper extends BasicActor<Integer, Void> {
        private final Census census;

        Sleeper(Census census) {
            this.census = census;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            census.arrive();
            census.leave(receive());
            return null;
        }
    }
}
