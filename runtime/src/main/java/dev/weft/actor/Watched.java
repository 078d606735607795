package dev.weft.actor;

/**
 * An actor that was watched from its first instruction.
 *
 * @param watch for {@link Actor#unwatch}, and to compare with {@link ExitMessage#watch()}
 */
public record Watched<M>(ActorRef<M> ref, Object watch) {}
