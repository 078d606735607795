package dev.weft.fiber.internal;

/** Moves a fiber's context on and off its carrier. Called on that carrier; must neither wait nor throw. */
public interface MountHook {
    void mounted();

    void unmounting();
}
