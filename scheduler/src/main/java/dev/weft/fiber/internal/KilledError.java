package dev.weft.fiber.internal;

/** Unwinds a killed strand. It is an {@code Error} so that {@code catch (Exception e)} cannot swallow it. */
public final class KilledError extends Error {
    public KilledError(Alerts task) {
        super(task + " was killed");
    }
}
