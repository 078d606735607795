package dev.weft.actor.internal;

import dev.weft.actor.Actor;
import dev.weft.actor.DeadLetter;

/** What the behaviours need from an actor system. Every {@code ActorSystem} is one. */
public interface BehaviorHost {
    /** A cursor at the front of the calling actor's mailbox. */
    <M> Cursor<M> cursorOf(Actor<M, ?> caller);

    <M> Relay<M> relayOf(Actor<M, ?> caller);

    /** Gives the value that the calling actor's ref keeps for all its incarnations: the first that one has offered. */
    Object keepAcrossRestarts(Actor<?, ?> caller, Object offered);

    /** Tells the dead-letter listeners. Works in an actor that has been killed, too. */
    void publish(DeadLetter letter);
}
