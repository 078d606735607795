package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;

/**
 * An address that is no one actor's, such as an entity's. All that is sent to it goes to a local actor, in a wrapping that
 * says whom it is for. Aliases of one address are equal, and {@code toString} names it.
 */
public interface Alias {
    ActorRef<?> via();

    Object wrap(Object message);

    Object wrapStop();

    Object wrapKill();
}
