package dev.weft.testkit;

import dev.weft.actor.ActorRef;
import dev.weft.fiber.Suspendable;
import dev.weft.testkit.sim.Hazards;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Announces what may go wrong. The seed decides whether and when, so each fault strikes in some runs and not in others.
 * Each call is for one fault at most, and none waits. Only the strands of its run may use it.
 */
public final class Faults {
    /** What a fault does. It may wait. */
    @FunctionalInterface
    public interface Action {
        /** What it throws fails the run. */
        @Suspendable
        void run() throws Exception;
    }

    private final Hazards hazards;

    Faults(Hazards hazards) {
        this.hazards = hazards;
    }

    /** The actor may crash with an {@link InjectedFault}: just after a receive, or just before a send, an ask or a reply. */
    public void crash(ActorRef<?> actor) {
        hazards.crash(Objects.requireNonNull(actor, "actor"), false);
    }

    /** The same for any actor but a supervisor or a probe. */
    public void crashAny() {
        hazards.crash(null, false);
    }

    /** A start of the actor may fail with an {@link InjectedFault}, before its {@code init()}. */
    public void failStart(ActorRef<?> actor) {
        hazards.crash(Objects.requireNonNull(actor, "actor"), true);
    }

    /** The same for any actor but a supervisor or a probe. */
    public void failAnyStart() {
        hazards.crash(null, true);
    }

    /**
     * Each timer, sleep and timeout that is set from now on may be late by up to so much.
     *
     * @throws IllegalArgumentException if that is negative, or above a year
     */
    public void delayTimers(Duration most) {
        hazards.delayTimers(nanosOf(most));
    }

    /** The action may run, between any two steps, in a strand of that name. */
    public void sometime(String name, Action action) {
        hazards.intrude(Objects.requireNonNull(name, "name"), action::run);
    }

    /** Withdraws the faults that have not struck, so that the test can see the program recover. */
    public void clear() {
        hazards.clear();
    }

    static long nanosOf(Duration delay) {
        if (delay.isNegative() || delay.toDays() > 365) {
            throw new IllegalArgumentException("A delay must be from 0 to a year, but is " + delay);
        }
        return TimeUnit.NANOSECONDS.convert(delay);
    }
}
