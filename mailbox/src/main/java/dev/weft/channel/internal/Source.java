package dev.weft.channel.internal;

import dev.weft.channel.ReceivePort;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Waits;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A port as a select sees it. Sources form a tree, with channels and mailboxes as its leaves, and a receive from any but a
 * bare channel is a select of one case.
 */
public abstract non-sealed class Source<T> implements ReceivePort<T> {
    protected Source() {}

    /**
     * Gives the next message, if it can be had without waiting for a sender. If not, it has told the attempt what to wait
     * for or to look again, or else it has ended.
     */
    @Suspendable
    protected abstract @Nullable T poll(Attempt attempt) throws InterruptedException;

    /** Null while a message may still come. */
    protected abstract @Nullable Ending ending();

    @Override
    public final @Nullable T receive() throws InterruptedException {
        return receive(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    }

    @Override
    public final @Nullable T receive(long timeout, TimeUnit unit) throws InterruptedException {
        return Selection.receive(this, unit.toNanos(timeout), true);
    }

    @Override
    public final @Nullable T tryReceive() {
        try {
            return Selection.receive(this, 0, false);
        } catch (InterruptedException interrupted) {
            throw Waits.cancelled("an operation on " + this, interrupted);
        }
    }

    @Override
    public final boolean isClosed() {
        return ending() != null;
    }
}
