package dev.weft.actor;

/**
 * News from the runtime, which an actor gets through {@link Actor#handleLifecycleMessage}. Later versions may add
 * kinds.
 */
public sealed interface LifecycleMessage permits ExitMessage {}
