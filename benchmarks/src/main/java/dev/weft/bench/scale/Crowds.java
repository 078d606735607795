package dev.weft.bench.scale;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.bench.work.Census;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Many actors, driven by a plain thread. */
@SuppressWarnings("ReachabilityFenceUsage") // the lists are in the baseline, and after a failure nothing is weighed
final class Crowds {
    private Crowds() {}

    static void actors(ActorSystem system, int size, Meter meter) throws Exception {
        Census lives = new Census(size);
        Census messages = new Census(size);
        List<ActorRef<Integer>> actors = new ArrayList<>(size);
        meter.begin();
        for (int i = 0; i < size; i++) {
            actors.add(system.spawn(new Member(lives, messages)));
        }
        lives.awaitArrivals();
        meter.time("spawn");
        meter.weigh("held");
        for (int i = 0; i < size; i++) {
            actors.get(i).send(i);
        }
        Meter.check("The sum of the messages", Meter.sumBelow(size), messages.awaitDepartures());
        meter.time("message");
        actors.forEach(ActorRef::stop);
        Meter.check("The number of orderly stops", size, lives.awaitDepartures());
        meter.time("stop");
        actors.clear();
        meter.weigh("left");
        Reference.reachabilityFence(actors);
    }

    static void watchers(ActorSystem system, int size, Meter meter) throws Exception {
        Census spawned = new Census(size);
        Census watching = new Census(size);
        ActorRef<Integer> target = system.spawn(new Member(new Census(1), new Census(1)));
        List<ActorRef<Object>> watchers = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            watchers.add(system.spawn(new Watcher(i, spawned, watching)));
        }
        spawned.awaitArrivals();
        meter.begin();
        for (ActorRef<Object> watcher : watchers) {
            watcher.send(target);
        }
        watching.awaitArrivals();
        meter.time("watch");
        meter.weigh("held");
        target.stop();
        Meter.check("The sum of the notified", Meter.sumBelow(size), watching.awaitDepartures());
        meter.time("notify");
        Reference.reachabilityFence(watchers);
    }

    private static final class Member extends BasicActor<Integer, Void> {
        private final Census lives;
        private final Census messages;

        Member(Census lives, Census messages) {
            this.lives = lives;
            this.messages = messages;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            lives.arrive();
            while (true) {
                messages.leave(receive());
            }
        }

        @Override
        protected void onStop(ExitReason reason) {
            lives.leave(reason instanceof ExitReason.Shutdown ? 1 : 0);
        }
    }

    private static final class Watcher extends BasicActor<Object, Void> {
        private final int number;
        private final Census spawned;
        private final Census watching;

        Watcher(int number, Census spawned, Census watching) {
            this.number = number;
            this.spawned = spawned;
            this.watching = watching;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            spawned.arrive();
            watch((ActorRef<?>) receive(), exit -> number);
            watching.arrive();
            watching.leave((Integer) receive());
            return null;
        }
    }
}
