package dev.weft.fiber;

/** Never thrown. Declaring it in a {@code throws} clause means the same as {@link Suspendable}. */
public final class SuspendExecution extends RuntimeException {
    private SuspendExecution() {}
}
