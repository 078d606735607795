package dev.weft.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.fiber.spi.Stub;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Turns the calls of a proxy into messages. */
record Caller<T>(Contract contract, ActorRef<Invocation<T>> server, Duration timeout) implements Stub.Handler {
    @Override
    public @Nullable Object call(int method, @Nullable Object[] arguments) throws Throwable {
        Operation operation = contract.operation(method);
        if (operation.isCast()) {
            server.send(new Invocation<>(operation, arguments, null));
            return null;
        }
        try {
            return server.<@Nullable Object>ask(reply -> new Invocation<>(operation, arguments, reply), timeout);
        } catch (AskException none) {
            throw none.reason() == AskException.Reason.FAILED && none.getCause() != null ? none.getCause() : none;
        }
    }

    @Override
    public String toString() {
        return contract.type.getName() + " served by " + server;
    }
}
