package dev.weft.behavior;

import dev.weft.actor.ReplyTo;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The message of a {@link ProxyServer}: one call of a method, as a proxy sends it and a dead letter shows it.
 * Immutable, though its arguments may not be.
 *
 * @param <T> the interface
 */
@SuppressWarnings("UnusedTypeParameter") // it ties a ref to its interface
public final class Invocation<T> {
    final Operation operation;
    final @Nullable Object[] values;

    /** Null for a cast. */
    private final @Nullable ReplyTo<@Nullable Object> reply;

    Invocation(Operation operation, @Nullable Object[] values, @Nullable ReplyTo<@Nullable Object> reply) {
        this.operation = operation;
        this.values = values;
        this.reply = reply;
    }

    @SuppressWarnings("NullAway") // a reply may be null
    void answer(@Nullable Object result) {
        if (reply != null) {
            reply.send(result);
        }
    }

    /** Gives the exception to the caller, if there is one and it expects that. */
    boolean tryRefuse(Exception thrown) {
        if (reply == null || !operation.expects(thrown)) {
            return false;
        }
        reply.fail(thrown);
        return true;
    }

    /** The method of the interface that was called. */
    public Method method() {
        return operation.method();
    }

    /** Its arguments, with primitives boxed. */
    public List<@Nullable Object> arguments() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    /** Leaves out the arguments, which may be secret. */
    @Override
    public String toString() {
        return "call of " + operation;
    }
}
