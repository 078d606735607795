package dev.weft.actor;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An actor with selective receive. Skipped messages stay in the mailbox, in order, and keep their room. As with a plain
 * receive, only the actor's own strand may call these methods.
 *
 * @param <M> the type of its messages
 * @param <V> the type of its result
 */
public abstract class BasicActor<M, V extends @Nullable Object> extends Actor<M, V> {
    /** As {@link Actor#Actor()}. */
    protected BasicActor() {}

    /** As {@link Actor#Actor(String)}. */
    protected BasicActor(@Nullable String name) {
        super(name);
    }

    /** As {@link Actor#Actor(MailboxConfig)}. */
    protected BasicActor(MailboxConfig mailboxConfig) {
        super(mailboxConfig);
    }

    /** As {@link Actor#Actor(String, MailboxConfig)}. */
    protected BasicActor(@Nullable String name, MailboxConfig mailboxConfig) {
        super(name, mailboxConfig);
    }

    /**
     * Waits for the oldest message that the processor accepts. Link notices are handled on the way; the notices of
     * unmapped watches are left for a plain receive.
     *
     * @throws InterruptedException if the actor has been stopped or interrupted
     * @throws QueueCapacityExceededException if skipped messages alone fill the mailbox, so that no other can come
     */
    public final <T> T receive(MessageProcessor<M, T> processor) throws InterruptedException {
        return Objects.requireNonNull(Selection.select(this, processor, Task.NEVER));
    }

    /** As {@link #receive(MessageProcessor)}, but gives null after the timeout. */
    public final <T> @Nullable T receive(long timeout, TimeUnit unit, MessageProcessor<M, T> processor)
            throws InterruptedException {
        return Selection.select(this, processor, own("receive").deadlineIn(unit.toNanos(timeout)));
    }

    /** As {@link #receive(MessageProcessor)}, but gives null after the timeout. */
    public final <T> @Nullable T receive(Duration timeout, MessageProcessor<M, T> processor)
            throws InterruptedException {
        return receive(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS, processor);
    }

    /** As {@link #receive(MessageProcessor)}, for the oldest message of a type. */
    public final <T> T receive(Class<T> type) throws InterruptedException {
        return receive(instancesOf(type));
    }

    /** As {@link #receive(Class)}, but gives null after the timeout. */
    public final <T> @Nullable T receive(long timeout, TimeUnit unit, Class<T> type) throws InterruptedException {
        return receive(timeout, unit, instancesOf(type));
    }

    /** As {@link #receive(Class)}, but gives null after the timeout. */
    public final <T> @Nullable T receive(Duration timeout, Class<T> type) throws InterruptedException {
        return receive(timeout, instancesOf(type));
    }

    private <T> MessageProcessor<M, T> instancesOf(Class<T> type) {
        Objects.requireNonNull(type, "type");
        return message -> type.isInstance(message) ? type.cast(message) : null;
    }
}
