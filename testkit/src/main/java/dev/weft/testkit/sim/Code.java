package dev.weft.testkit.sim;

import dev.weft.fiber.Suspendable;

/** What a simulated strand is to do. */
public interface Code {
    @Suspendable
    void run() throws Exception;
}
