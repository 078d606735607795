package dev.weft.io;

import java.net.InetSocketAddress;

/** One UDP packet that was received. It may be passed to another strand. */
public final class Datagram {
    private final byte[] bytes;
    private final InetSocketAddress sender;

    Datagram(byte[] bytes, InetSocketAddress sender) {
        this.bytes = bytes;
        this.sender = sender;
    }

    /** Its contents. The array is the receiver's to keep. */
    public byte[] bytes() {
        return bytes;
    }

    public InetSocketAddress sender() {
        return sender;
    }

    @Override
    public String toString() {
        return bytes.length + " bytes from " + Failures.text(sender);
    }
}
