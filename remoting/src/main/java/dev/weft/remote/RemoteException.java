package dev.weft.remote;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands for an exception that was thrown in another JVM, whose class this one need not have. It has the original's
 * message and frames, and its cause and suppressed exceptions are of this class too.
 */
public final class RemoteException extends RuntimeException {
    private final String className;

    /** As a node makes it when the original arrives. */
    public RemoteException(
            String className, @Nullable String message, List<StackTraceElement> frames, @Nullable Throwable cause) {
        super(message, cause);
        this.className = Objects.requireNonNull(className, "className");
        setStackTrace(frames.toArray(StackTraceElement[]::new));
    }

    /** The name of the original's class. */
    public String className() {
        return className;
    }

    /** Does nothing, since the frames are the original's. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // getMessage() is the original's, unchanged
    public String toString() {
        return "remote " + className + (getMessage() == null ? "" : ": " + getMessage());
    }
}
