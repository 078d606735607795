package dev.weft.io.internal;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A socket, as its dispatcher sees it. Neither call may wait. */
public interface Selectable {
    /** The buffer is the dispatcher's only one, and is the socket's until this returns. */
    void onReady(int operations, ByteBuffer scratch);

    /** Closes the socket, so that whoever uses it is told why. */
    void abort(String reason, @Nullable Throwable cause);
}
