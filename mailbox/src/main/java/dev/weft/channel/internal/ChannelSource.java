package dev.weft.channel.internal;

import org.jspecify.annotations.Nullable;

/** A channel as the leaf of a tree of sources. */
public final class ChannelSource<T> extends Source<T> {
    private final Conduit<T> conduit;

    public ChannelSource(Conduit<T> conduit) {
        this.conduit = conduit;
    }

    @Override
    protected @Nullable T poll(Attempt attempt) {
        if (attempt.holdsMessage()) {
            Receipt handed = attempt.takeHanded(this);
            return handed == null ? null : conduit.messageIn(handed);
        }
        T message = conduit.poll();
        if (message == null && conduit.ending() == null) {
            attempt.waitFor(new Stand.ToReceive(this, conduit));
        }
        return message;
    }

    @Override
    protected @Nullable Ending ending() {
        return conduit.ending();
    }

    @Override
    public void close() {
        conduit.close(Ending.NORMAL);
    }

    @Override
    public String toString() {
        return conduit.toString();
    }
}
