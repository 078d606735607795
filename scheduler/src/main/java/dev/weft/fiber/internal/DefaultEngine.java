package dev.weft.fiber.internal;

import dev.weft.fiber.SchedulerConfig;

/** The scheduler of code that chose none. It is never closed, and has no threads until it runs a fiber. */
public final class DefaultEngine {
    public static final Engine INSTANCE = new ForkJoinEngine("default", SchedulerConfig.defaults());

    private DefaultEngine() {}
}
