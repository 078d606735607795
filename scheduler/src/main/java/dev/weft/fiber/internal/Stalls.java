package dev.weft.fiber.internal;

import java.util.Map;
import java.util.WeakHashMap;
import jdk.jfr.FlightRecorder;

/** The fibers that have kept a carrier for too long without waiting in Weft. Each is logged once, and counted each time. */
public final class Stalls {
    /** One turn of a fiber. It must not keep the fiber reachable once it is over. */
    interface Turn {
        boolean lasts();
    }

    private final Map<Task, Turn> latest = new WeakHashMap<>();
    private long count;

    Stalls() {}

    /** Does nothing if this turn is known already. */
    void onFound(Task fiber, Carrier carrier, StackTraceElement[] stack, long millis, Turn turn) {
        Turn earlier;
        synchronized (this) {
            earlier = latest.get(fiber);
            if (earlier != null && earlier.lasts()) {
                return;
            }
            latest.put(fiber, turn);
            count++;
        }
        fiber.onStuck();
        if (FlightRecorder.isInitialized()) {
            StuckCarrierEvent.emit(fiber, carrier, stack, millis);
        }
        if (earlier == null) {
            Throwable where = new Throwable("where it was found");
            where.setStackTrace(stack);
            Log.FIBERS.warn(
                    fiber + " has held a carrier for over " + millis + " ms without waiting in Weft. Wrap blocking"
                            + " calls in Fiber.blocking, and call Strand.yieldNow in long computations",
                    where);
        }
    }

    synchronized boolean isStuck(Task fiber) {
        Turn turn = latest.get(fiber);
        return turn != null && turn.lasts();
    }

    public synchronized long present() {
        return latest.values().stream().filter(Turn::lasts).count();
    }

    public synchronized long total() {
        return count;
    }
}
