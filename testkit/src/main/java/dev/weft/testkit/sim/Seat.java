package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Spin;
import java.util.concurrent.locks.LockSupport;

/** Where one thread waits until it is called. Most waits are brief, so it gives way for a while before it sleeps. */
final class Seat {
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
        if (!Spin.givingWay(() -> called)) {
            LockSupport.parkNanos(this, nanos);
        }
        boolean done = called;
        if (done) {
            called = false;
        }
        return done;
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
