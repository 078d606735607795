package dev.weft.io;

import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a socket. One strand uses it at a time, and others wait in order. The user clears the signal, tries
 * its operation and parks; whoever changes what that would find does so and then signals.
 */
final class Lane implements Blocker {
    private final Endpoint socket;
    private volatile boolean signalled;

    // Written under this object's lock.
    private volatile @Nullable Task user;
    private @Nullable Deque<Task> line;

    Lane(Endpoint socket) {
        this.socket = socket;
    }

    /** The caller is the user now, or is nudged when it is. Either way it owes a {@link #leave}. */
    synchronized void enter(Task self) {
        if (user == null) {
            user = self;
            return;
        }
        if (line == null) {
            line = new ArrayDeque<>(2);
        }
        line.add(self);
    }

    boolean isUsedBy(Task self) {
        return user == self;
    }

    void leave(Task self) {
        Task next;
        synchronized (this) {
            if (line != null && user != self) {
                line.remove(self);
                return;
            }
            next = line == null ? null : line.poll();
            user = next;
        }
        if (next != null) {
            next.nudge();
        }
    }

    /** Ends at a nudge, an interrupt, the deadline and, for the user, a signal. */
    void await(Task self, boolean asUser, long deadline) {
        self.parkUntil(asUser ? this : new Turn(socket), deadline);
    }

    void clearSignal() {
        if (signalled) {
            signalled = false;
        }
    }

    void signal() {
        signalled = true;
        Task task = user;
        if (task != null) {
            task.wake(this);
        }
    }

    @Override
    public boolean isReady() {
        return signalled;
    }

    @Override
    public String describe() {
        return socket.toString();
    }

    private record Turn(Endpoint socket) implements Blocker {
        @Override
        public boolean isReady() {
            return false;
        }

        @Override
        public String describe() {
            return "its turn at " + socket;
        }
    }
}
