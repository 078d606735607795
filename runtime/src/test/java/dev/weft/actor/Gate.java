package dev.weft.actor;

import dev.weft.fiber.Fiber;
import java.util.concurrent.CompletableFuture;

/** Holds strands back, without pinning, until it is opened. */
final class Gate {
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();

    void open() {
        opened.complete(true);
    }

    void pass() throws Exception {
        Fiber.await(opened);
    }

    /** Holds the thread and ignores interrupts, as code that a kill cannot reach does. */
    void passStubbornly() {
        opened.join();
    }
}
