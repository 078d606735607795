package dev.weft.behavior;

import dev.weft.actor.BasicActor;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.actor.internal.Cursor;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An actor that is in one state at a time, and whose handlers return the next. The state changes when that is not equal
 * to the present one. A change restarts the state timeout, and brings back the postponed messages, oldest first.
 *
 * <p>Postponed messages stay in the mailbox. So they keep their room, outlive a restart, and are dead letters if the
 * machine goes down. A {@link RefusedException} fails the {@link Call} in hand, and leaves the state as it is. Any
 * other exception is a crash. The handlers may wait, but for {@link #timeoutOf}, and only they may call the methods of this
 * class.
 *
 * @param <S> the type of its states, such as an enum or a sealed interface of records
 * @param <M> the type of its messages
 */
public abstract class StateMachine<S, M> extends BasicActor<M, Void> {
    private S current;
    private boolean handling;
    private boolean postponed;
    private boolean finished;

    /** With no name, and an unbounded mailbox. */
    protected StateMachine(S initial) {
        this(null, MailboxConfig.unbounded(), initial);
    }

    /** The name is for logs and dumps, and is not registered. */
    protected StateMachine(@Nullable String name, MailboxConfig mailboxConfig, S initial) {
        super(name, mailboxConfig);
        current = Objects.requireNonNull(initial, "the initial state must not be null");
    }

    /** Handles a message, and returns the next state. */
    @Suspendable
    protected abstract S handle(S state, M message) throws Exception;

    /** Runs in the initial state and after each change, before any message is handled in that state. */
    @Suspendable
    protected void onEnter(S state) throws Exception {}

    /** How long the machine may be in a state before {@link #onTimeout} runs. By default null, for no limit. */
    protected @Nullable Duration timeoutOf(S state) {
        return null;
    }

    /**
     * Runs when the state's time is up, after the messages that came before then, and returns the next state. If that
     * is the same one, its time starts again.
     */
    @Suspendable
    protected S onTimeout(S state) throws Exception {
        throw new IllegalStateException(this + " has a state timeout, so it must override onTimeout");
    }

    /**
     * Leaves the message that is being handled for after the next change of state, which may be the one that this very
     * handler returns.
     *
     * @return the present state, so that {@code return postpone()} stays in it
     * @throws IllegalStateException if it is not called from {@link #handle}
     */
    protected final S postpone() {
        if (!handling) {
            throw new IllegalStateException(this + " has no message in hand to postpone. Call this from handle");
        }
        postponed = true;
        return current;
    }

    /** For a handler: ends the machine, with the reason {@code Normal}, once it has entered the state that is returned. */
    protected final void finish() {
        finished = true;
    }

    /** The present state, for {@link #onStop} and the like. */
    protected final S state() {
        return current;
    }

    @Override
    @SuppressWarnings("NullAway") // null is the only Void
    protected final Void doRun() throws Exception {
        Cursor<M> cursor = ((BehaviorHost) system()).cursorOf(this);
        enter(cursor);
        while (!finished) {
            M message = cursor.next();
            S next = message == null ? onTimeout(current) : offer(cursor, message);
            if (!checked(next).equals(current)) {
                current = next;
                enter(cursor);
            } else if (message == null) {
                startTimeout(cursor);
            }
        }
        return null;
    }

    private void enter(Cursor<M> cursor) throws Exception {
        cursor.rewind();
        onEnter(current);
        startTimeout(cursor);
    }

    private void startTimeout(Cursor<M> cursor) {
        Duration timeout = timeoutOf(current);
        if (timeout != null && timeout.isNegative()) {
            throw new IllegalArgumentException("a state timeout of " + this + " must not be negative: " + timeout);
        }
        cursor.setDeadline(
                timeout == null ? Task.NEVER : Task.current().deadlineIn(TimeUnit.NANOSECONDS.convert(timeout)));
    }

    /** A message whose handler fails is consumed, even if it was postponed first: it could fail every successor. */
    private S offer(Cursor<M> cursor, M message) throws Exception {
        boolean keep = false;
        handling = true;
        postponed = false;
        try {
            S next = checked(handle(current, message));
            keep = postponed;
            return next;
        } catch (RefusedException refused) {
            refused.answer(message);
            return current;
        } finally {
            handling = false;
            if (keep) {
                cursor.skip();
            } else {
                cursor.consume();
            }
        }
    }

    private S checked(@Nullable S next) {
        if (next == null) {
            throw new NullPointerException("a handler of " + this + " returned null. To stay in a state, return it");
        }
        return next;
    }
}
