package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Mounts;
import dev.weft.testkit.sim.Player.OfTask;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs one step at a time, on whichever thread it needs. The thread that has the turn is the <em>holder</em>. All the state
 * of a run is the holder's, and is published to the next by passing the turn on.
 *
 * <p>A carrier runs fibers that suspend, timers and agendas one after another, with no switch of threads. A strand that
 * stops without suspending keeps its thread, in a {@link Seat}, and itself passes the turn to the next.
 *
 * <p>Once the run is over nobody is the holder. Suspended fibers are dropped. Seated strands are killed and let go, all at
 * once, so the engine then does nothing for anyone.
 */
final class Stage {
    private static final long UNWIND_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** Unwinds a strand whose run is over. */
    static final class Over extends Error {
        Over() {
            super("The simulated run is over", null, false, false);
        }
    }

    /** Of the thread that started the run, and waits for its end. */
    final Seat audience = new Seat();

    final Set<OfTask> seated = ConcurrentHashMap.newKeySet();

    volatile @Nullable Thread holder = Thread.currentThread();

    private final Run run;
    private final Crew crew;
    private final AtomicInteger threadsInside = new AtomicInteger();
    private volatile boolean over;

    Stage(Run run, Crew crew) {
        this.run = run;
        this.crew = crew;
    }

    boolean isOver() {
        return over;
    }

    /** Whether the caller may touch the run. One from outside fails it. */
    boolean admitsCaller() {
        if (!over && holder != Thread.currentThread()) {
            run.escape("The thread " + Log.quote(Thread.currentThread().getName())
                    + ", which is not simulated, has woken a strand or set a timer");
            end();
        }
        return !over;
    }

    /** For the holder, whose step has ended. Null ends the run. */
    void passTo(@Nullable Player next) {
        holder = null;
        if (next == null) {
            end();
        } else if (next instanceof OfTask strand && strand.seat != null) {
            strand.seat.call();
        } else if (next instanceof OfTask strand && !strand.task.isFiber()) {
            threadsInside.incrementAndGet();
            crew.mounts.startThread(strand.task, this::takeTurn, () -> leave(run.director.next()));
        } else {
            threadsInside.incrementAndGet();
            crew.give(() -> play(next));
        }
    }

    private void takeTurn() {
        holder = Thread.currentThread();
    }

    private void play(Player first) {
        takeTurn();
        Mounts.bindTo(run.engine);
        Player next = first;
        while (next != null && !(next instanceof OfTask strand && (strand.seat != null || !strand.task.isFiber()))) {
            try {
                if (next instanceof OfTask fiber) {
                    Mounts.runTurn(fiber.task);
                } else if (next instanceof Agenda agenda) {
                    agenda.step();
                } else {
                    ((Clock) next).step();
                }
            } catch (RuntimeException | Error thrown) {
                run.fail("A step of " + next.name() + " threw", thrown);
            }
            next = run.director.next();
        }
        leave(next);
    }

    private void leave(@Nullable Player next) {
        passTo(next);
        if (threadsInside.decrementAndGet() == 0 && over) {
            audience.call();
        }
    }

    /** Ends the step of the calling strand, and returns when its next begins. */
    void pause(OfTask self) {
        Seat seat = new Seat();
        self.seat = seat;
        run.director.onSeated(self);
        Player next = run.director.next();
        if (next != self) {
            seated.add(self);
            passTo(next);
            if (!over) {
                seat.await();
            }
            seated.remove(self);
        }
        if (over) {
            self.task.kill();
            throw new Over();
        }
        takeTurn();
        self.seat = null;
    }

    /** For any thread. */
    void end() {
        over = true;
        audience.call();
    }

    /** For the audience, once it is over. A thread that ignores all this is left behind. */
    void clear() {
        Thread stuck = holder;
        if (stuck != null && stuck != Thread.currentThread()) {
            stuck.interrupt();
        }
        for (OfTask strand : seated) {
            Seat seat = strand.seat;
            if (seat != null) {
                seat.call();
            }
        }
        for (long began = System.nanoTime(); threadsInside.get() > 0 && System.nanoTime() - began < UNWIND_NANOS; ) {
            audience.await(UNWIND_NANOS / 10);
        }
    }
}
