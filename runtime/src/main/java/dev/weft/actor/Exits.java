package dev.weft.actor;

import org.jspecify.annotations.Nullable;

/** The exit reasons that carry nothing, and words for all of them. */
final class Exits {
    static final ExitReason NORMAL = new ExitReason.Normal();
    static final ExitReason SHUTDOWN = new ExitReason.Shutdown();
    static final ExitReason KILLED = new ExitReason.Killed();
    static final ExitReason NO_ACTOR = new ExitReason.NoActor();

    private Exits() {}

    static @Nullable Throwable causeOf(@Nullable ExitReason reason) {
        return reason instanceof ExitReason.Failed failed ? failed.cause() : null;
    }

    /** Names a cause by its class alone, so that a chain of linked failures does not nest their messages. */
    static String describe(ExitReason reason) {
        return reason instanceof ExitReason.Failed failed
                ? "failed with " + failed.cause().getClass().getName()
                : "ended: " + reason.getClass().getSimpleName();
    }
}
