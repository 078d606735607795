package dev.weft.actor;

import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The dead-letter listeners of one system. */
final class DeadLetters {
    /** {@code callers} are inside it. It is not told of what it loses itself, or it would recurse without end. */
    private record Listener(Consumer<DeadLetter> consumer, Set<Task> callers, FirstFailure failure) {}

    private final ActorSystem system;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    DeadLetters(ActorSystem system) {
        this.system = system;
    }

    void add(Consumer<DeadLetter> listener) {
        listeners.add(new Listener(
                listener, ConcurrentHashMap.newKeySet(), new FirstFailure("A dead-letter listener of " + system)));
    }

    void publish(DeadLetter letter) {
        Object message = letter.message();
        ((Engine) system.scheduler()).note(Deed.DEAD_LETTER, null, letter);
        Log.ACTORS.log(
                Level.DEBUG,
                () -> "Dead letter for " + letter.recipient() + ", " + letter.reason() + ": "
                        + (message == null ? null : message.getClass().getName()),
                null);
        if (!listeners.isEmpty()) {
            Task caller = Task.current();
            caller.runShielded(() -> tellListeners(letter, caller));
        }
    }

    private void tellListeners(DeadLetter letter, Task caller) {
        for (Listener listener : listeners) {
            if (listener.callers().add(caller)) {
                try {
                    listener.consumer().accept(letter);
                } catch (Throwable thrown) {
                    listener.failure().report(thrown);
                } finally {
                    listener.callers().remove(caller);
                }
            }
        }
    }
}
