package dev.weft.actor;

/** News from the runtime, which an actor gets through {@link Actor#handleLifecycleMessage}. */
public sealed interface LifecycleMessage permits ExitMessage {}
