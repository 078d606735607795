package dev.weft.cluster;

/**
 * A message on its way to an entity or a singleton. A dead letter holds this if the message was lost before it reached the
 * actor's mailbox.
 *
 * @param key the entity's key, or the singleton's name
 */
public record EntityMessage(String key, Object message) {}
