package dev.weft.actor;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes a value that belongs to a thread, such as a trace or a tenant, follow messages and actors. The value at a send or
 * an ask is in force from the receive that takes the message until the next, across waits and carriers and inside
 * {@code Fiber.blocking}. A {@link String} also crosses to other nodes. Add one with
 * {@link ActorSystem.Builder#propagate}.
 *
 * <p>It is called on any thread, at each send, receive and wait, so it must be quick and must not wait. The first thing
 * that it throws is logged, and the actor goes on without the value.
 *
 * @param <T> the type of the value, which nobody may change once it is captured
 */
public interface ContextPropagator<T> {
    /** Propagates the value of a thread local. */
    static <T> ContextPropagator<T> of(ThreadLocal<T> local) {
        Objects.requireNonNull(local, "local");
        return new ContextPropagator<>() {
            @Override
            public @Nullable T capture() {
                return local.get();
            }

            @Override
            public void restore(@Nullable T value) {
                if (value == null) {
                    local.remove();
                } else {
                    local.set(value);
                }
            }
        };
    }

    /** The value that is in force on the calling thread, or null for none. */
    @Nullable
    T capture();

    /** Replaces the value that is in force on the calling thread. Null leaves none. */
    void restore(@Nullable T value);

    /** The value that an actor starts with. By default it has none. */
    default @Nullable T initial(String actorPath) {
        return null;
    }

    /**
     * The value for a message that was sent with one. By default it is the sender's.
     *
     * @param own what the actor had in force at its first receive, to which every later receive goes back
     */
    default @Nullable T merge(@Nullable T own, T sent) {
        return sent;
    }
}
