package dev.weft.mailbox.internal;

/** Whom a mailbox belongs to. Its {@code toString} names it in errors. */
public interface Owner {
    /** Why a mailbox gave a message up. */
    enum Loss {
        FULL,
        DISPLACED,
        CLOSED
    }

    /** Takes a message that will never be received. Called with no lock held, on any thread; must not throw. */
    void discard(Object item, Loss loss);

    /** A sender is about to wait for room. Called as {@link #discard} is. */
    default void onFull() {}
}
