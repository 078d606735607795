package dev.weft.agent;

import dev.weft.agent.internal.Parking;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What a duty cycle does when it finds no work: {@code while (running) strategy.idle(doWork());}
 *
 * <p>A strategy may keep state, so each strand needs its own. A pause may end early. An interrupt ends it, and the flag
 * stays set for the loop to see. The built-in strategies sleep and park through the caller's scheduler, so on a fiber
 * they suspend.
 */
@FunctionalInterface
public interface IdleStrategy {
    /** Pauses once. Unless the strategy is {@link Wakeable}, it must return by itself. */
    @Suspendable
    void idle();

    /** Pauses if a cycle did no work, and otherwise {@linkplain #reset() resets}. */
    @Suspendable
    default void idle(int workCount) {
        if (workCount > 0) {
            reset();
        } else {
            idle();
        }
    }

    /** Notes that there was work, so that the next pause is the first of a series. */
    default void reset() {}

    /** A strategy that may pause until whoever brings work wakes it. */
    interface Wakeable extends IdleStrategy {
        /**
         * Ends the present pause, or else the next, after which the cycle sees all that the caller did before. Any
         * strand may call it. It must not wait.
         */
        void wake();
    }

    /** Parks until it is woken, and uses no CPU meanwhile. */
    static Wakeable parking() {
        return new Parking();
    }

    /**
     * Sleeps for so many nanoseconds, which the operating system rounds up.
     *
     * @throws IllegalArgumentException if that is not positive
     */
    static IdleStrategy sleepingNanos(long nanos) {
        return new Sleeping(Sleeping.positive("A sleep", nanos, "ns"));
    }

    /**
     * Sleeps for so many milliseconds.
     *
     * @throws IllegalArgumentException if that is not positive
     */
    static IdleStrategy sleepingMillis(long millis) {
        return new Sleeping(TimeUnit.MILLISECONDS.toNanos(Sleeping.positive("A sleep", millis, "ms")));
    }

    /** Offers the processor to other threads, or a fiber's carrier to other fibers. */
    static IdleStrategy yielding() {
        return Restless.YIELDING;
    }

    /** Spins 10 times, yields 5 times, and then sleeps from 1 microsecond up to 1 millisecond. */
    static IdleStrategy backoff() {
        return backoff(10, 5, Duration.ofNanos(1_000), Duration.ofMillis(1));
    }

    /**
     * Spins, then yields, then sleeps twice as long each time, from {@code minPark} up to {@code maxPark}.
     *
     * @throws IllegalArgumentException if a count is negative, or {@code minPark} is not positive or exceeds
     *     {@code maxPark}
     */
    static IdleStrategy backoff(int spins, int yields, Duration minPark, Duration maxPark) {
        return new Backoff(spins, yields, TimeUnit.NANOSECONDS.convert(minPark), TimeUnit.NANOSECONDS.convert(maxPark));
    }

    /** Keeps the processor, and tells it that this is a spin. */
    static IdleStrategy busySpin() {
        return Restless.BUSY_SPIN;
    }

    /** Does not pause at all. */
    static IdleStrategy noOp() {
        return Restless.NO_OP;
    }
}
