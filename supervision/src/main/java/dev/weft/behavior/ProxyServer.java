package dev.weft.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An actor that runs the methods of a plain object, one at a time, for the callers of its {@linkplain #proxy proxies}.
 * If the interface is marked {@link Suspendable} and woven, waits on both sides suspend; if not, they pin.
 *
 * <p>An exception that the method declares, or a {@link RefusedException}, is thrown to the caller, and the server
 * carries on. Any other crashes it. A subclass may add {@code init()} and {@code onStop}.
 *
 * @param <T> the interface
 */
public class ProxyServer<T> extends BasicActor<Invocation<T>, Void> {
    private final Contract contract;
    private final T implementation;

    /** With no name, and an unbounded mailbox. */
    public ProxyServer(Class<T> type, T implementation) {
        this(null, MailboxConfig.unbounded(), type, implementation);
    }

    /**
     * Serves an object, which nothing else may then use.
     *
     * @throws IllegalArgumentException if the type is no interface, is sealed, is closed to this module, or has a
     *     {@link Cast} with a result
     */
    public ProxyServer(@Nullable String name, MailboxConfig mailboxConfig, Class<T> type, T implementation) {
        super(name, mailboxConfig);
        contract = Contract.of(type);
        contract.requireAccess();
        this.implementation = type.cast(Objects.requireNonNull(implementation, "the implementation must not be null"));
    }

    /**
     * Gives an object whose methods ask the server, or send to it if they are marked {@link Cast}. Any strand may use
     * it, for as long as the ref. A call that gets no answer throws {@link AskException}.
     *
     * @param timeout for each call
     */
    public static <T> T proxy(Class<T> type, ActorRef<Invocation<T>> server, Duration timeout) {
        Contract contract = Contract.of(type);
        Objects.requireNonNull(server, "the server must not be null");
        if (Objects.requireNonNull(timeout, "the timeout must not be null").compareTo(Duration.ZERO) <= 0) {
            throw new IllegalArgumentException("a proxy for " + server + " needs a positive timeout, not " + timeout);
        }
        return type.cast(contract.newProxy(new Caller<>(contract, server, timeout)));
    }

    @Override
    protected final Void doRun() throws Exception {
        while (true) {
            Invocation<T> call = receive();
            try {
                call.answer(contract.invoke(implementation, call.operation, call.values));
            } catch (Exception thrown) {
                if (!call.tryRefuse(thrown)) {
                    throw thrown;
                }
            }
        }
    }
}
