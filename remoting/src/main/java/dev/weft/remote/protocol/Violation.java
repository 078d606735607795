package dev.weft.remote.protocol;

/** A peer has broken the protocol, or cannot be admitted. Its connection is closed, and it is told the message. */
final class Violation extends RuntimeException {
    Violation(String message) {
        super(message, null, false, false);
    }
}
