package dev.weft.fiber.internal;

import dev.weft.fiber.internal.Weaving.PinCause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a task is doing, as seen from another thread that does not stop it.
 *
 * @param blocker what it waits for, if it waits
 * @param stack with Weft's own frames. Empty if it moved each time that it was looked at
 */
public record Sighting(
        Kind kind,
        @Nullable Blocker blocker,
        List<StackTraceElement> stack,
        @Nullable PinCause pin) {
    private static final int LOOKS = 3;

    /** Where a task is. */
    public enum Kind {
        RUNNING,
        /** It waits for a carrier. */
        READY,
        WAITING,
        PINNED,
        STUCK,
        ENDED
    }

    /** Reads no stack, so it is cheap. */
    public static Kind kindOf(Task task) {
        if (task.isParked()) {
            return Kind.WAITING;
        } else if (task.isBlocked()) {
            return task.isFiber() ? Kind.PINNED : Kind.WAITING;
        } else if (task.isMounted()) {
            return task.engine().stalls.isStuck(task) ? Kind.STUCK : Kind.RUNNING;
        }
        return task.isDone() ? Kind.ENDED : Kind.READY;
    }

    public static Sighting of(Task task) {
        for (int look = 0; look < LOOKS; look++) {
            Kind kind = kindOf(task);
            Blocker blocker = task.waitingFor();
            List<StackTraceElement> stack = task.isMounted() ? ofMounted(task) : ofSuspended(task);
            if (stack != null && kind == kindOf(task) && blocker == task.waitingFor()) {
                return new Sighting(kind, blocker, stack, kind == Kind.PINNED ? task.pinCause() : null);
            }
        }
        return new Sighting(Kind.RUNNING, null, List.of(), null);
    }

    /** Null if the thread may have been running another fiber meanwhile. */
    private static @Nullable List<StackTraceElement> ofMounted(Task task) {
        Thread thread = task.thread();
        int turns = turnsOf(thread);
        boolean wasThere = task.isMounted() && task.thread() == thread;
        List<StackTraceElement> stack = Stacks.ofStrand(thread.getStackTrace());
        return wasThere && task.isMounted() && task.thread() == thread && turns == turnsOf(thread) ? stack : null;
    }

    private static int turnsOf(Thread thread) {
        return thread instanceof Carrier carrier ? carrier.turns() : 0;
    }

    /** Null if the frames changed while they were read. A turn takes them apart, and a torn trace does not repeat. */
    private static @Nullable List<StackTraceElement> ofSuspended(Task task) {
        List<StackTraceElement> stack = task.savedFrames();
        return !task.isMounted() && stack.equals(task.savedFrames()) && !task.isMounted() ? stack : null;
    }
}
