package dev.weft.cluster;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** ZooKeeper did not let this node join, or did not carry out a request. */
public final class ClusterException extends IOException {
    /** What went wrong. Later versions may add reasons. */
    public enum Reason {
        /** The ensemble did not answer in time, or the node is out of touch with it or has left. */
        UNREACHABLE,
        /** It refused the credentials, or the request. */
        REFUSED,
        /** The cluster has another version of the layout, or another number of shards. */
        INCOMPATIBLE
    }

    private final Reason reason;

    ClusterException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** The same with the caller's stack, for a failure that has come from another strand. */
    ClusterException copy() {
        return new ClusterException(reason, String.valueOf(getMessage()), getCause());
    }

    /** What went wrong. */
    public Reason reason() {
        return reason;
    }
}
