package dev.weft.supervision;

/**
 * When a supervisor stops because its work is done. It looks when a {@linkplain Spec#significant significant} child has
 * ended by itself and is not to be restarted, and never when it has stopped that child itself.
 */
public enum AutoShutdown {
    /** It runs until it is stopped, and takes no significant child. */
    NEVER,
    /** When any significant child has ended. */
    ANY_SIGNIFICANT,
    /** When the last one has. */
    ALL_SIGNIFICANT
}
