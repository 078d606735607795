package dev.weft.actor;

import dev.weft.actor.internal.Inspector;
import dev.weft.actor.internal.Reported;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.LogLimit.Topic;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Reports bad ends. A message is named by its class alone, since its contents may be secret. */
final class CrashLog {
    private CrashLog() {}

    static void ifCrashed(Incarnation<?> actor, ExitReason reason) {
        Throwable cause = Exits.causeOf(reason);
        inspect(actor, cause, true);
        if (cause instanceof LifecycleException link) {
            // The crash that began it, if any, has its own entry.
            Level level = actor.ref.system.isClosing() ? Level.DEBUG : Level.WARNING;
            log(actor, level, link.getClass(), () -> actor + " ended because " + link.getMessage(), null);
        } else if (cause != null && Log.ACTORS.isLoggable(Level.ERROR) && !(cause instanceof Reported)) {
            Class<?> inHand = actor.messageInHand();
            int depth = actor.ref.mailbox.depth();
            log(actor, Level.ERROR, cause.getClass(), () -> describe(actor, inHand, depth), cause);
        }
    }

    private static String describe(Incarnation<?> actor, @Nullable Class<?> inHand, int depth) {
        return actor + " crashed" + (inHand == null ? "" : " while handling a " + inHand.getName())
                + (depth == 0 ? "" : ", with " + depth + " in its mailbox");
    }

    private static void inspect(Incarnation<?> actor, @Nullable Throwable cause, boolean isFirst) {
        if (cause == null || cause instanceof Reported) {
            return;
        }
        if (isFirst) {
            actor.ref.countCrash();
            if (FlightRecorder.isInitialized()) {
                CrashEvent.emit(actor, cause);
            }
        }
        Inspector inspector = actor.ref.system.inspector;
        if (inspector != null) {
            inspector.onCrash(actor.ref, cause);
        }
    }

    static void onStopFailed(Incarnation<?> actor, ExitReason before, Throwable cause) {
        inspect(actor, cause, Exits.causeOf(before) == null);
        log(actor, Level.ERROR, cause.getClass(), () -> actor + " crashed in onStop", cause);
    }

    static void couldNotRoute(Incarnation<?> actor, Class<?> inHand, Throwable cause) {
        log(actor, Level.ERROR, cause.getClass(), () -> actor + " could not route a " + inHand.getName(), cause);
    }

    static void outlastedKill(Incarnation<?> actor) {
        // Never held back: each holds a thread, which bounds their number, and the operator needs every name.
        Log.ACTORS.warn(actor + " is still running " + TimeUnit.NANOSECONDS.toMillis(actor.ref.system.killGraceNanos)
                + " ms after it was killed. It is declared dead and cut off from its mailbox, but keeps its thread."
                + " Make its long computations and blocking calls respond to interrupts");
    }

    private static void log(
            Incarnation<?> actor, Level level, Object kind, Supplier<String> message, @Nullable Throwable cause) {
        Slot<?> slot = actor.ref.slot;
        Object place = slot != null ? slot.place : actor.actor().getClass();
        actor.ref.system.logLimit.log(new Topic(Log.ACTORS, level, place, kind), message, cause);
    }
}
