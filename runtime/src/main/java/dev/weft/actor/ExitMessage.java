package dev.weft.actor;

import org.jspecify.annotations.Nullable;

/**
 * A watched or linked actor has ended. It follows that actor's last messages.
 *
 * @param watch what {@link Actor#watch} returned, or null for a link
 */
public record ExitMessage(
        ActorRef<?> actor, ExitReason reason, @Nullable Object watch) implements LifecycleMessage {}
