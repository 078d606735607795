package dev.weft.supervision;

import dev.weft.actor.ExitReason;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a worker or a supervisor in a tree. Each attempt to start one gives either {@link
 * StartFailed}, or {@link Started} and later {@link Ended}. Immutable. Later versions may add kinds of event, and
 * components to them.
 */
public sealed interface SupervisionEvent {
    /** The names from the root down, joined by slashes. */
    String path();

    /** Its {@code init()} has returned. For a supervisor, that is after its children have started. */
    record Started(String path) implements SupervisionEvent {}

    /** Its supplier or {@code init()} failed. */
    record StartFailed(String path, Throwable cause) implements SupervisionEvent {}

    /**
     * It threw. {@link Ended} follows.
     *
     * @param messageClass the class of the message that it was handling, if any
     * @param mailboxDepth how many messages it left unreceived
     */
    record Crashed(String path, Throwable cause, @Nullable Class<?> messageClass, int mailboxDepth)
            implements SupervisionEvent {}

    /** It has ended, for whatever reason. */
    record Ended(String path, ExitReason reason) implements SupervisionEvent {}

    /** Its end or failed start has made its supervisor restart it, after a delay that is zero without a backoff. */
    record Restarting(String path, Duration delay) implements SupervisionEvent {}

    /** A supervisor has used up its restarts, on the child that is named, and is about to stop. */
    record GaveUp(String path, String childPath) implements SupervisionEvent {}

    /** It was killed, and still runs after the system's grace time. It is declared dead, and the tree goes on. */
    record Stuck(String path) implements SupervisionEvent {}
}
