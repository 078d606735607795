package dev.weft.remote.protocol;

/** The limits that are no settings. */
public final class Limits {
    /** The largest frame before a peer has proved itself. */
    static final int EARLY_FRAME = 1024;

    /** The largest frame afterwards, unless messages may be larger. */
    static final int FRAME = 4 << 20;

    /** The most that a frame has before its message. */
    static final int HEADER = 64;

    /** The credit of each recipient on each connection. */
    static final int WINDOW = 256 << 10;

    /** What a message costs besides its frame: about what it takes to queue it. */
    static final int COST_OF_QUEUEING = 32;

    /** How much may wait for the wire before senders wait too. Signals stand behind no more than this. */
    static final int READY_BYTES = 512 << 10;

    /** How many bytes of signals may wait for a peer before it is cut off. */
    static final int SIGNAL_BYTES = 32 << 20;

    /** Inbound connections that have not finished their handshake. A further one pushes out the oldest. */
    static final int STRANGERS = 256;

    public static final int LARGEST_MESSAGE = 64 << 20;

    private Limits() {}
}
