package dev.weft.io;

import dev.weft.actor.internal.SocketUser;
import dev.weft.fiber.internal.Task;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A blocking call on a socket, made of attempts that do not block. Every wait for a socket is in {@link #perform}. */
abstract class Operation<T> {
    /** In fuel. A peer that never lets the caller wait must not keep a carrier. */
    private static final int COST = 256;

    private final Endpoint socket;
    private final Lane lane;

    Operation(Endpoint socket, Lane lane) {
        this.socket = socket;
        this.lane = lane;
    }

    static long nanos(Duration timeout) {
        return TimeUnit.NANOSECONDS.convert(timeout);
    }

    /** Gives the result, or else null after making sure that the lane is signalled when there is reason to try again. */
    abstract @Nullable T attempt() throws IOException;

    /** Begins an error, as in "Reading from 127.0.0.1:80". */
    abstract String describe();

    /** The call is about to throw, and still has the lane. */
    void onFailure() {}

    final T perform(long timeoutNanos) throws IOException, InterruptedException {
        Task self = Task.current();
        if (self.spend(COST)) {
            self.switchPoint();
        }
        long deadline = self.deadlineIn(timeoutNanos);
        T result = null;
        lane.enter(self);
        try {
            for (boolean waited = false; ; waited = true) {
                self.checkInterrupt();
                if (lane == socket.input && self instanceof SocketUser actor) {
                    actor.beforeInput();
                }
                // The clock comes before the try, or what came in time could be missed.
                boolean late = (waited || timeoutNanos <= 0) && self.hasPassed(deadline);
                boolean mine = lane.isUsedBy(self);
                if (mine && (result = tryOnce()) != null) {
                    return result;
                }
                if (late) {
                    throw new SocketTimeoutException(
                            describe() + " timed out after " + TimeUnit.NANOSECONDS.toMillis(timeoutNanos) + " ms");
                }
                lane.await(self, mine, deadline);
            }
        } finally {
            if (result == null && lane.isUsedBy(self)) {
                onFailure();
            }
            lane.leave(self);
        }
    }

    private @Nullable T tryOnce() throws IOException {
        lane.clearSignal();
        try {
            if (!socket.isClosed()) {
                return attempt();
            }
        } catch (IOException e) {
            if (!socket.isClosed()) {
                throw Failures.of(describe(), e);
            }
        }
        throw socket.closedError(describe());
    }
}
