package dev.weft.fiber;

import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * A fiber or a thread. Every wait in Weft works on both, and a strand may be shared freely between threads.
 *
 * <p>A strand has one interrupt flag. While a fiber runs, that flag is its carrier's, so {@link Thread#interrupted()}
 * and {@code Thread.currentThread().interrupt()} mean on a fiber what they mean on a thread.
 */
@SuppressWarnings("AmbiguousMethodReference") // programs written for Quasar use both forms of unpark
public sealed interface Strand permits Fiber, Task {
    /** The strand that is running the caller. */
    static Strand current() {
        return Task.current().handle();
    }

    /**
     * Waits for so long. Zero only lets others run first.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    static void sleep(long millis) throws InterruptedException {
        Waits.sleep(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    /** As {@link #sleep(long)}. */
    static void sleep(long duration, TimeUnit unit) throws InterruptedException {
        Waits.sleep(unit.toNanos(duration));
    }

    /** As {@link #sleep(long)}. */
    static void sleep(Duration duration) throws InterruptedException {
        Waits.sleep(TimeUnit.NANOSECONDS.convert(duration));
    }

    /** Waits for this strand's permit and takes it. Returns early only if interrupted, and leaves the flag set. */
    static void park() {
        Waits.takePermit(Long.MAX_VALUE);
    }

    /** As {@link #park()}, but returns when the timeout has passed. */
    static void park(Duration timeout) {
        Waits.takePermit(TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** The same as {@code strand.unpark()}. */
    static void unpark(Strand strand) {
        strand.unpark();
    }

    /**
     * Lets other fibers run first, if any are waiting; a thread or a pinned fiber just goes on. A strand that has been
     * killed ends here, as it does at a wait.
     */
    static void yieldNow() {
        Task self = Task.current();
        self.switchPoint();
        self.checkKilled();
    }

    /** Gives this strand its permit. Permits do not add up, and no wait other than {@code park} takes one. */
    void unpark();

    /** Interrupts the wait that this strand is in, or else its next one. */
    void interrupt();

    /** Whether its interrupt flag is set. This does not clear it. */
    boolean isInterrupted();

    /** False for a thread, which includes code that was given a thread because it is not woven. */
    boolean isFiber();

    /** False once it has ended. */
    boolean isAlive();

    /** For logs and errors. It need not be unique. */
    String name();
}
