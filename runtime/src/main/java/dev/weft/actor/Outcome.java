package dev.weft.actor;

import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * How an incarnation ended.
 *
 * @param ran false for one that was called off, whose reason and value are those of the last one that ran
 */
record Outcome(ExitReason reason, @Nullable Object value, boolean ran) {
    static final Outcome KILLED = new Outcome(Exits.KILLED, null, true);

    static Outcome returned(@Nullable Object value, boolean stopping) {
        return new Outcome(stopping ? Exits.SHUTDOWN : Exits.NORMAL, value, true);
    }

    static Outcome threw(Throwable thrown, boolean stopping) {
        boolean stopped = stopping && thrown instanceof InterruptedException;
        return new Outcome(stopped ? Exits.SHUTDOWN : new ExitReason.Failed(thrown), null, true);
    }

    static Outcome calledOff(@Nullable Outcome before) {
        return before == null
                ? new Outcome(Exits.NO_ACTOR, null, false)
                : new Outcome(before.reason, before.value, false);
    }

    /** For what {@code onStop} threw. A receive that throws because of the stop is no failure. */
    @SuppressWarnings("ReferenceEquality")
    boolean isNewFailure(Throwable thrown) {
        boolean stopped = reason instanceof ExitReason.Shutdown && thrown instanceof InterruptedException;
        return !stopped && thrown != Exits.causeOf(reason);
    }

    /** The first failure stands. */
    Outcome afterOnStopThrew(Throwable thrown) {
        Throwable crash = Exits.causeOf(reason);
        if (crash == null) {
            return threw(thrown, false);
        }
        crash.addSuppressed(thrown);
        return this;
    }

    /** What watches and links are told. */
    ExitReason announced() {
        return ran ? reason : Exits.NO_ACTOR;
    }

    @Nullable
    Object resultOf(Task ended) throws ExecutionException {
        if (reason instanceof ExitReason.Normal || reason instanceof ExitReason.Shutdown) {
            return value;
        }
        Throwable cause = reason instanceof ExitReason.Killed ? new KilledError(ended) : Exits.causeOf(reason);
        throw new ExecutionException(ended + " " + Exits.describe(reason), cause);
    }
}
