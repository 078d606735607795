package dev.weft.channel.internal;

import dev.weft.fiber.internal.Task;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Refuses a second strand at a port that keeps state, and passes that state safely from one user to the next. */
final class Exclusive {
    private final String kind;
    private final AtomicReference<@Nullable Task> user = new AtomicReference<>();

    Exclusive(String kind) {
        this.kind = kind;
    }

    /** False if the task is in already. */
    boolean enter(Task task) {
        Task other = user.get() == task ? task : user.compareAndExchange(null, task);
        if (other != null && other != task) {
            throw new IllegalStateException(
                    "a " + kind + " port serves one strand at a time, and " + other + " is using it");
        }
        return other == null;
    }

    void exit() {
        user.setRelease(null);
    }
}
