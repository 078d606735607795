package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.fiber.Fiber;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** {@link Work.Fairness} on Weft. */
final class Fairness implements Trial.Delays {
    private static final long SLEEP_MILLIS = 1;
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final Results results = new Results();
    private final AtomicLongArray progress;
    private final ActorRef<Long> listener;
    private final ActorRef<Long> sleeper;

    Fairness(Work.Fairness work, ActorSystem system) {
        progress = new AtomicLongArray(work.pairs());
        listener = system.spawn(new Listener());
        sleeper = system.spawn(new Sleeper());
        for (int pair = 0; pair < work.pairs(); pair++) {
            system.spawn(new Player(pair));
        }
    }

    @Override
    public long messageDelay() throws Exception {
        // Without a random pause, each send would fall at the same point of the scheduler's budgets.
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
        listener.send(System.nanoTime());
        return results.next();
    }

    @Override
    public long timerDelay() throws Exception {
        sleeper.send(SLEEP_MILLIS);
        return results.next();
    }

    @Override
    public long[] progress() {
        return IntStream.range(0, progress.length()).mapToLong(progress::get).toArray();
    }

    private final class Listener extends BasicActor<Long, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                long sentAt = receive();
                results.report(System.nanoTime() - sentAt);
            }
        }
    }

    private final class Sleeper extends BasicActor<Long, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                long millis = receive();
                long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
                Fiber.sleep(millis);
                results.report(System.nanoTime() - due);
            }
        }
    }

    /** Plays for ever. It counts rallies and not strokes, since the pairs' counters share cache lines. */
    private final class Player extends BasicActor<Integer, Void> {
        private static final int RALLY = 100;

        private final int pair;

        Player(int pair) {
            this.pair = pair;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            ActorRef<Integer> partner = new Rings.Relay(self()).spawn();
            while (true) {
                for (int ball = 0; ball < RALLY; ball = receive()) {
                    partner.send(ball);
                }
                progress.incrementAndGet(pair);
            }
        }
    }
}
