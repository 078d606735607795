package dev.weft.actor;

import dev.weft.actor.internal.Reported;
import dev.weft.fiber.internal.Log;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reports bad ends. A message is named by its class alone, since its contents may be secret. */
final class CrashLog {
    private CrashLog() {}

    static void ifCrashed(Incarnation<?> actor, @Nullable Class<?> inHand, ExitReason reason) {
        Throwable cause = Exits.causeOf(reason);
        if (cause instanceof LifecycleException link) {
            // The crash that began it, if any, has its own entry.
            Level level = actor.ref.system.isClosing() ? Level.DEBUG : Level.WARNING;
            Log.ACTORS.log(level, () -> actor + " ended because " + link.getMessage(), null);
        } else if (cause != null && !(cause instanceof Reported)) {
            Log.ACTORS.log(
                    Level.ERROR,
                    () -> actor + " crashed" + (inHand == null ? "" : " while handling a " + inHand.getName()),
                    cause);
        }
    }

    static void onStopFailed(Incarnation<?> actor, Throwable cause) {
        Log.ACTORS.log(Level.ERROR, () -> actor + " crashed in onStop", cause);
    }

    static void outlastedKill(Incarnation<?> actor) {
        Log.ACTORS.warn(actor + " is still running " + TimeUnit.NANOSECONDS.toMillis(actor.ref.system.killGraceNanos)
                + " ms after it was killed. It is declared dead and cut off from its mailbox, but keeps its thread."
                + " Make its long computations and blocking calls respond to interrupts");
    }
}
