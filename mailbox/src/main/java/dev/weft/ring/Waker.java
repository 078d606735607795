package dev.weft.ring;

/** Ends a consumer's pause. The weaver would take a {@code Runnable}, and so every publication, for a wait. */
@FunctionalInterface
interface Waker {
    void wake();
}
