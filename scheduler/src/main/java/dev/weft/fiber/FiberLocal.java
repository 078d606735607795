package dev.weft.fiber;

import dev.weft.fiber.internal.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ThreadLocal} for strands: its value follows a fiber from carrier to carrier, and on a thread it belongs to
 * that thread. A value stays until it is removed or its strand ends, and new strands inherit none. Safe to share
 * between threads.
 *
 * @param <T> the type of the value
 */
public final class FiberLocal<T extends @Nullable Object> {
    private final Supplier<? extends T> initial;

    /** A local whose value is null until it is set. */
    @SuppressWarnings("NullAway")
    public FiberLocal() {
        this(() -> null);
    }

    private FiberLocal(Supplier<? extends T> initial) {
        this.initial = initial;
    }

    /** A local whose first value on each strand comes from the supplier. */
    public static <T extends @Nullable Object> FiberLocal<T> withInitial(Supplier<? extends T> initial) {
        return new FiberLocal<>(Objects.requireNonNull(initial, "initial"));
    }

    /** The calling strand's value. It waits, or throws, only if the supplier of a first value does. */
    @Suspendable
    @SuppressWarnings({"unchecked", "NullAway"}) // only set(T) stores under this key
    public T get() {
        Map<Object, @Nullable Object> values = Task.current().locals();
        Object value = values.get(this);
        if (value == null && !values.containsKey(this)) {
            value = initial.get();
            values.put(this, value);
        }
        return (T) value;
    }

    /** Replaces the calling strand's value. */
    public void set(T value) {
        Task.current().locals().put(this, value);
    }

    /** Forgets the calling strand's value, so that its next is a first one again. */
    public void remove() {
        Task.current().locals().remove(this);
    }

    /** Makes a call see a copy of the present strand's values wherever it runs, and leave none behind there. */
    static <V extends @Nullable Object> Callable<V> inheritedBy(Callable<V> call) {
        Map<Object, @Nullable Object> inherited = new HashMap<>(Task.current().locals());
        return () -> {
            Map<Object, @Nullable Object> own = swapIn(inherited);
            try {
                return call.call();
            } finally {
                swapIn(own);
            }
        };
    }

    private static Map<Object, @Nullable Object> swapIn(Map<Object, @Nullable Object> values) {
        Map<Object, @Nullable Object> locals = Task.current().locals();
        Map<Object, @Nullable Object> before = new HashMap<>(locals);
        locals.clear();
        locals.putAll(values);
        return before;
    }
}
