package dev.weft.supervision;

import dev.weft.actor.ActorRef;

/**
 * One child of a supervisor, as it was when the supervisor was asked. Immutable. Later versions may add components, so
 * read it by its accessors.
 *
 * @param restarts how many starts have been tried after the first
 */
public record ChildInfo(String name, ActorRef<?> ref, State state, long restarts) {
    /** Where a child is in its life. */
    public enum State {
        /** It has been started, and its supervisor has not heard of its end. */
        RUNNING,
        /** It waits for its backoff, or for a sibling's. Its ref holds what is sent to it. */
        RESTARTING,
        /** It is down, and can be restarted or deleted. */
        STOPPED
    }
}
