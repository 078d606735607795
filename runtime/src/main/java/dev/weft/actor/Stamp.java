package dev.weft.actor;

import org.jspecify.annotations.Nullable;

/**
 * What a message takes along from its sender.
 *
 * @param sentAt on the system's clock, or {@link #UNSAMPLED}
 */
@SuppressWarnings("ArrayRecordComponent") // stamps are not compared
record Stamp(@Nullable Object[] context, long sentAt) {
    static final long UNSAMPLED = -1;
}
