package dev.weft.fiber.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

final class RunQueue {
    private final Queue<Object> entries = new ConcurrentLinkedQueue<>();

    void add(Object entry) {
        entries.add(entry);
    }

    @Nullable
    Object poll() {
        return entries.poll();
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }
}
