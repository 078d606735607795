package dev.weft.remote.protocol;

import dev.weft.remote.Power;
import java.util.Set;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/** A node's settings, as its builder describes them. Times are in nanoseconds. */
public record Settings(
        @Nullable SecretKey secret,
        Set<Power> powers,
        long failureTimeout,
        long handshakeTimeout,
        long firstBackoff,
        long maxBackoff,
        long closeTimeout,
        int maxMessageBytes,
        long maxQueuedBytes) {
    int maxFrameBytes() {
        return Math.max(Limits.FRAME, maxMessageBytes + Limits.HEADER);
    }
}
