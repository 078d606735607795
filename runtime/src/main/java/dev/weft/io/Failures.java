package dev.weft.io;

import java.io.EOFException;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketException;

/** Puts the address into the JDK's errors, which seldom name it. */
final class Failures {
    private Failures() {}

    /** Keeps the types that a caller would tell apart. */
    static IOException of(String action, IOException cause) {
        String message = action + " failed: " + (cause.getMessage() == null ? cause : cause.getMessage());
        IOException named;
        if (cause instanceof BindException) {
            named = new BindException(message);
        } else if (cause instanceof ConnectException) {
            named = new ConnectException(message);
        } else if (cause instanceof ProtocolException) {
            named = new ProtocolException(message);
        } else if (cause instanceof EOFException) {
            named = new EOFException(message);
        } else {
            named = new SocketException(message);
        }
        named.initCause(cause);
        return named;
    }

    /** For an address that is resolved. It is given by number, which nobody else has had a hand in. */
    static String text(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
