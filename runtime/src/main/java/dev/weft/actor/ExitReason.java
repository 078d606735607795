package dev.weft.actor;

/** Why an actor ended. */
public sealed interface ExitReason {
    /** Its {@code doRun} returned. */
    record Normal() implements ExitReason {}

    /** It was stopped, or it is a supervisor that gave up. */
    record Shutdown() implements ExitReason {}

    /** It was killed. */
    record Killed() implements ExitReason {}

    /** Its code threw. */
    record Failed(Throwable cause) implements ExitReason {}

    /** It was already down when it was watched or linked. */
    record NoActor() implements ExitReason {}

    /** The connection to its node was lost. */
    record NodeDown() implements ExitReason {}
}
