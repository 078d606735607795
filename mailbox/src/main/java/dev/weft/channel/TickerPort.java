package dev.weft.channel;

import dev.weft.channel.internal.Ticker;

/**
 * One consumer's view of a {@code DISPLACE} channel: every message in order, but for those it was too slow for. One
 * strand at a time may receive from it, and any may close it.
 */
public sealed interface TickerPort<T> extends ReceivePort<T> permits Ticker {
    /** How many messages this port has passed over, up to its latest receive, because the channel no longer held them. */
    long missed();

    /** Ends this view. The channel, and its other tickers, go on. */
    @Override
    void close();
}
