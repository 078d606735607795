package dev.weft.cluster;

import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The latest view that a node has, and those who listen to its changes. They are called under this object's lock. */
final class Membership {
    private record Listener(Consumer<MemberEvent> consumer, AtomicBoolean reported) {}

    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private volatile View view = View.EMPTY;

    View view() {
        return view;
    }

    synchronized void add(Consumer<MemberEvent> consumer) {
        Listener listener = new Listener(consumer, new AtomicBoolean());
        listeners.add(listener);
        view.since(View.EMPTY).forEach(event -> tell(listener, event));
    }

    synchronized void adopt(View next) {
        List<MemberEvent> events = next.since(view);
        List<Listener> present = List.copyOf(listeners);
        view = next;
        for (MemberEvent event : events) {
            Log.CLUSTER.log(Level.DEBUG, event::toString, null);
            present.forEach(listener -> tell(listener, event));
        }
    }

    private static void tell(Listener listener, MemberEvent event) {
        try {
            Task.current().runShielded(() -> listener.consumer.accept(event));
        } catch (Throwable thrown) {
            if (!listener.reported.getAndSet(true)) {
                Log.CLUSTER.warn("A membership listener failed. Its later failures are not logged", thrown);
            }
        }
    }
}
