package dev.weft.channel;

/** A bounded queue was full. {@link Channels.OverflowPolicy} says who is told. */
public final class QueueCapacityExceededException extends RuntimeException {
    public QueueCapacityExceededException(String message) {
        super(message);
    }
}
