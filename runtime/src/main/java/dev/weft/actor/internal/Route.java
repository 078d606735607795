package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ExitReason;
import dev.weft.fiber.Suspendable;
import org.jspecify.annotations.Nullable;

/**
 * The way to an actor in another JVM. Routes to one actor are equal, and {@code toString} names it. The methods mean
 * what those of {@link ActorRef} do.
 */
public interface Route {
    // The weaver would take the JDK's functional interfaces for something that may wait.

    /** Takes a watch from its target. */
    interface Undo {
        void run();
    }

    /** Hears why a watched actor has ended. */
    interface Ending {
        void accept(ExitReason reason);
    }

    /**
     * Sends a message, which may be an ask's.
     *
     * @return false if the deadline passed before there was room
     */
    @Suspendable
    boolean send(Object message, @Nullable Ask<?> ask, long deadline) throws InterruptedException;

    boolean trySend(Object message);

    void post(Object message, @Nullable Ask<?> ask);

    void stop();

    void kill();

    /** Calls back at most once, behind the actor's messages to the watcher. The result cancels the watch. */
    Undo watch(ActorRef<?> watcher, Ending onEnd);

    void link(Life self, boolean failureOnly);

    /** No notice of the link is made after this returns. */
    void unlink(Life self);
}
