package dev.weft.testkit.sim;

import dev.weft.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/** A fault that may strike once. Its number is its place among those that the run has announced. */
sealed interface Hazard {
    int number();

    int fuse();

    /** Of an actor, or of any of the user's; in its start, or after that. */
    record Crash(int number, int fuse, @Nullable ActorRef<?> victim, boolean inStart) implements Hazard {}

    /** An action in a strand of its own. */
    record Intrusion(int number, int fuse, String name, Code action) implements Hazard {}
}
