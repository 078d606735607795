package dev.weft.behavior;

import dev.weft.actor.BasicActor;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An actor that gives each message to the handler for its type. A call is an {@code ask} with a {@link Call}, and a cast
 * is a {@code send}. A subclass declares its handlers in its constructor or in {@link #init}; they run one at a time,
 * and may wait. A message goes to the first that takes its type, and a handler that could never run is refused with an
 * {@link IllegalArgumentException}. Only the server itself may call the methods of this class.
 *
 * <p>A {@link RefusedException} fails the call in hand. Any other exception is a crash, which fails every call that the
 * server has received and not answered. So is a message with no handler.
 *
 * @param <M> the type of its calls and casts
 */
public abstract class Server<M> extends BasicActor<M, Void> {
    /** Computes the reply to a call. */
    @FunctionalInterface
    public interface CallHandler<C, R extends @Nullable Object> {
        /** Gives the reply, which may be null. It may wait. */
        @Suspendable
        R answer(C call) throws Exception;
    }

    /** Handles a cast, or a call whose reply is given later. */
    @FunctionalInterface
    public interface Handler<T> {
        /** It may wait. */
        @Suspendable
        void handle(T message) throws Exception;
    }

    /** What a server does when it has been idle. */
    @FunctionalInterface
    public interface IdleHandler {
        /** It may wait. Whatever it throws is a crash. */
        @Suspendable
        void handle() throws Exception;
    }

    private static final Route[] NO_ROUTES = {};

    /**
     * @param leavesCalls marks a cast's type that a call may have too, as the supertype of all requests
     * @param replies whether the handler's result is the reply
     */
    private record Route(
            Class<?> type, boolean leavesCalls, boolean replies, CallHandler<Object, @Nullable Object> handler) {
        boolean takes(Class<?> other) {
            return type.isAssignableFrom(other) && !(leavesCalls && Call.class.isAssignableFrom(other));
        }
    }

    private Route[] routes = NO_ROUTES;

    /** The route for each class of message so far. A new route comes last, so it changes none of these. */
    private final IdentityHashMap<Class<?>, Route> chosen = new IdentityHashMap<>(2);

    private @Nullable IdleHandler idleHandler;
    private long idleNanos;

    /** Whether the idle handler has run since it was set, and since the last message. */
    private boolean idle;

    private boolean finished;

    /** With no name, and an unbounded mailbox. */
    protected Server() {}

    /** With an unbounded mailbox. */
    protected Server(@Nullable String name) {
        super(name);
    }

    /** With no name. */
    protected Server(MailboxConfig mailboxConfig) {
        super(mailboxConfig);
    }

    /** The name is for logs and dumps, and is not registered. */
    protected Server(@Nullable String name, MailboxConfig mailboxConfig) {
        super(name, mailboxConfig);
    }

    /** Answers each call of this type with what the handler returns. */
    protected final <R extends @Nullable Object, C extends Call<R>> void onCall(
            Class<C> type, CallHandler<? super C, ? extends R> handler) {
        route(type, true, handler);
    }

    /** Leaves the reply to the handler, which may keep {@link Call#reply()} for later or pass it to another strand. */
    protected final <C extends Call<?>> void onCallLater(Class<C> type, Handler<? super C> handler) {
        route(type, handler);
    }

    /** Handles the messages of this type that are not calls, be they sent by others, by a timer or by a watch. */
    protected final <T extends M> void onCast(Class<T> type, Handler<? super T> handler) {
        if (Call.class.isAssignableFrom(Objects.requireNonNull(type, "the type must not be null"))) {
            throw new IllegalArgumentException(
                    type.getName() + " is a call, so " + this + " must handle it with onCall or onCallLater");
        }
        route(type, handler);
    }

    /**
     * Runs the handler when the server has waited this long for a message: once, until another has come. Replaces an
     * earlier timeout and its handler, so an idle handler can set the next stage.
     */
    protected final void onIdle(Duration timeout, IdleHandler handler) {
        long nanos = TimeUnit.NANOSECONDS.convert(Objects.requireNonNull(timeout, "the timeout must not be null"));
        if (nanos < 0) {
            throw new IllegalArgumentException("the idle timeout of " + this + " must not be negative: " + timeout);
        }
        idleHandler = Objects.requireNonNull(handler, "the handler must not be null");
        idleNanos = nanos;
        idle = false;
    }

    /** For a handler or {@link #init}: ends the server when that returns, with the reason {@code Normal}. */
    protected final void finish() {
        finished = true;
    }

    private <T> void route(Class<T> type, Handler<? super T> handler) {
        Objects.requireNonNull(handler, "the handler must not be null");
        route(type, false, message -> {
            handler.handle(message);
            return message;
        });
    }

    @SuppressWarnings("unchecked") // the handler gets only instances of the type
    private <T> void route(Class<T> type, boolean replies, CallHandler<? super T, ?> handler) {
        Objects.requireNonNull(type, "the type must not be null");
        Objects.requireNonNull(handler, "the handler must not be null");
        for (Route earlier : routes) {
            if (earlier.takes(type)) {
                throw new IllegalArgumentException("the handler of " + this + " for " + type.getName()
                        + " would never run, since the one for " + earlier.type.getName() + " comes first");
            }
        }
        boolean leavesCalls = !Call.class.isAssignableFrom(type) && !Modifier.isFinal(type.getModifiers());
        routes = Arrays.copyOf(routes, routes.length + 1);
        routes[routes.length - 1] =
                new Route(type, leavesCalls, replies, (CallHandler<Object, @Nullable Object>) handler);
    }

    @Override
    @SuppressWarnings({"NullAway", "unchecked"}) // null is the only Void, and a handler's result fits its call
    protected final Void doRun() throws Exception {
        while (!finished) {
            M message = idleHandler == null || idle ? receive() : receive(idleNanos, TimeUnit.NANOSECONDS);
            idle = message == null;
            if (message == null) {
                Objects.requireNonNull(idleHandler).handle();
                continue;
            }
            try {
                Route route = routeOf(message);
                Object result = route.handler.answer(message);
                if (route.replies) {
                    ((Call<Object>) message).reply().send(result);
                }
            } catch (RefusedException refused) {
                refused.answer(message);
            }
        }
        return null;
    }

    private Route routeOf(Object message) {
        Route known = chosen.get(message.getClass());
        return known != null ? known : choose(message);
    }

    private Route choose(Object message) {
        for (Route route : routes) {
            if (route.takes(message.getClass())) {
                chosen.put(message.getClass(), route);
                return route;
            }
        }
        throw new IllegalStateException(this + " has no handler for a "
                + message.getClass().getName() + ". Add one with " + (message instanceof Call ? "onCall" : "onCast"));
    }
}
