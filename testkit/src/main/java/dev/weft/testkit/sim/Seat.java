package dev.weft.testkit.sim;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Where one thread waits until it is called. Most waits are brief, so it gives way for a while before it sleeps. On a busy
 * machine that hands a whole time slice to others, and a call cannot cut it short. So after such a loss all sleep at once,
 * for ten times as long.
 */
final class Seat {
    private static final long BRIEF_NANOS = TimeUnit.MICROSECONDS.toNanos(100);
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long LONGEST_CROWDED_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private static volatile long crowdedUntil = System.nanoTime();

    final Thread thread = Thread.currentThread();

    private volatile boolean waiting;
    private volatile boolean called;
    private volatile boolean interrupted;

    void call() {
        called = true;
        LockSupport.unpark(thread);
    }

    /** An interrupt does not end the wait, and is kept. */
    void await() {
        waiting = true;
        while (!await(Long.MAX_VALUE)) {
            if (thread.isInterrupted()) {
                interrupted = true; // before the flag is cleared, and read after it
                Thread.interrupted();
            }
        }
        waiting = false;
        if (interrupted) {
            interrupted = false;
            thread.interrupt();
        }
    }

    /** False if it has not been called. It may return early. */
    boolean await(long nanos) {
        giveWay();
        if (!called) {
            LockSupport.parkNanos(this, nanos);
        }
        boolean done = called;
        if (done) {
            called = false;
        }
        return done;
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void giveWay() {
        long began = System.nanoTime();
        long now = began;
        while (!called && now - began < BRIEF_NANOS && now - crowdedUntil >= 0) {
            Thread.yield();
            now = System.nanoTime();
        }
        if (now - began > SLICE_NANOS) {
            crowdedUntil = now + Math.min(10 * (now - began), LONGEST_CROWDED_NANOS);
        }
    }

    /** For any thread. */
    boolean isWaiting() {
        return waiting && !called;
    }

    /** For any thread. */
    boolean isInterrupted() {
        return thread.isInterrupted() || interrupted;
    }
}
