package dev.weft.channel.internal;

/** The channel at the end of a chain of sinks. */
public final class ChannelSink<T> extends Sink<T> {
    private final Conduit<T> channel;

    public ChannelSink(Conduit<T> channel) {
        super(channel);
        this.channel = channel;
    }

    @Override
    Parcel pack(T message, Attempt attempt) {
        return new Parcel(message, channel.bitsOf(message), Parcel.NOTHING.afterwards());
    }
}
