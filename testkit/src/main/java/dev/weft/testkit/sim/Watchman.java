package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Log;
import dev.weft.testkit.sim.Player.OfTask;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Waits for the end of a run, in real time, and ends one whose step does not. */
@SuppressWarnings("deprecation") // threadId() needs JDK 19
final class Watchman {
    private static final long LOOK_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
    private static final boolean DEBUGGED =
            ManagementFactory.getRuntimeMXBean().getInputArguments().stream().anyMatch(flag -> flag.contains("jdwp"));

    private Watchman() {}

    /** Gives the conflict that has ended the run, if any. */
    static @Nullable LockConflict await(Run run) {
        Stage stage = run.stage;
        int step = -1;
        long since = 0;
        while (!stage.audience.await(LOOK_NANOS) && !stage.isOver()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The simulation was interrupted");
            }
            int seen = run.director.steps;
            Thread holder = stage.holder;
            if (seen != step || holder == null) {
                step = seen;
                since = System.nanoTime();
                continue;
            }
            OfTask owner = holder.getState() == Thread.State.RUNNABLE ? null : ownerOfLock(stage, holder);
            if (owner != null && run.director.steps == step && stage.holder == holder) {
                return new LockConflict(
                        step, run.director.current.id, owner.id, owner.ready && owner.readySince == step);
            } else if (!DEBUGGED && System.nanoTime() - since > run.limits.stepNanos()) {
                run.escape(describeStuck(run, holder));
                break;
            }
        }
        return null;
    }

    private static @Nullable OfTask ownerOfLock(Stage stage, Thread waiter) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(waiter.getId());
        for (OfTask strand : stage.seated) {
            Seat seat = strand.seat;
            if (info != null && seat != null && seat.thread.getId() == info.getLockOwnerId() && seat.isWaiting()) {
                return strand;
            }
        }
        return null;
    }

    private static String describeStuck(Run run, Thread holder) {
        StackTraceElement[] frames = holder.getStackTrace();
        int own = 0;
        while (own < frames.length - 1 && frames[own].getClassName().matches("(java|jdk|sun)\\..*")) {
            own++;
        }
        return "A step of " + Log.quote(run.director.current.name()) + " has taken "
                + TimeUnit.NANOSECONDS.toMillis(run.limits.stepNanos()) + " ms of real time, in "
                + Arrays.asList(frames).subList(Math.max(0, own - 1), Math.min(frames.length, own + 1))
                + ". Only Weft's own waits let others run: use Strand.sleep, or Fiber.await for a future";
    }
}
