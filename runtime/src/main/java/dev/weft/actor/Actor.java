package dev.weft.actor;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.channel.ReceivePort;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Frames;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Tokens;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.MailboxConfig;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Blocking code behind a mailbox. An instance is spawned once, and runs {@link #init}, {@link #doRun} and
 * {@link #onStop} on one strand. Only that strand may receive and use the timers; the other methods are safe from any.
 * Only the receives, {@code get} and {@code join} wait; a call for a timer may let other fibers run first.
 *
 * <p>A call from the wrong strand throws {@link IllegalStateException}, and so does one that needs the actor's ref
 * before it is spawned. A link or a watch on a ref that Weft did not make throws {@link IllegalArgumentException}.
 *
 * @param <M> the type of its messages
 * @param <V> the type of its result
 */
public abstract class Actor<M, V extends @Nullable Object> {
    private static final VarHandle INCARNATION =
            Handles.field(MethodHandles.lookup(), "incarnation", Incarnation.class);
    private static final int RECEIVE = Tokens.of(Actor.class, "receive()Ljava/lang/Object;");
    private static final int NEXT =
            Tokens.of(Receiving.class, "next(Ldev/weft/actor/Actor;Ljava/lang/Object;)Ljava/lang/Object;");

    private final @Nullable String name;
    private final MailboxConfig mailboxConfig;
    private volatile @Nullable Incarnation<M> incarnation;

    /** With no name, and an unbounded mailbox. */
    protected Actor() {
        this(null, MailboxConfig.unbounded());
    }

    /** The name is for logs and errors; to be looked up, an actor must {@link #register}. */
    protected Actor(@Nullable String name) {
        this(name, MailboxConfig.unbounded());
    }

    /** With no name. */
    protected Actor(MailboxConfig mailboxConfig) {
        this(null, mailboxConfig);
    }

    /** A supervised ref keeps the mailbox that its first actor chose. */
    protected Actor(@Nullable String name, MailboxConfig mailboxConfig) {
        this.name = name;
        this.mailboxConfig = Objects.requireNonNull(mailboxConfig, "the mailbox configuration must not be null");
    }

    /** Runs first. A supervisor waits for it before it starts the next child. If it throws, nothing else runs. */
    @Suspendable
    protected void init() throws Exception {}

    /** The actor's life. It ends when this returns or throws. */
    @Suspendable
    protected abstract V doRun() throws Exception;

    /** Runs last, however {@link #doRun} ended. It may send and ask, unless the actor was killed, but not receive. */
    @Suspendable
    protected void onStop(ExitReason reason) throws Exception {}

    /**
     * Sees each message once, before a receive does. By default it hands lifecycle messages to
     * {@link #handleLifecycleMessage} and lets the rest through.
     *
     * @return what is to be received, or null to drop the message
     */
    @Suspendable
    @SuppressWarnings("unchecked")
    protected @Nullable M filterMessage(Object message) {
        return message instanceof ExitMessage exit ? handleLifecycleMessage(exit) : (M) message;
    }

    /**
     * By default, ignores the notice of a watch and throws {@link LifecycleException} for that of a link.
     *
     * @return what is to be received in its place, or null for nothing
     */
    @Suspendable
    protected @Nullable M handleLifecycleMessage(LifecycleMessage message) {
        if (message instanceof ExitMessage exit && exit.watch() == null) {
            throw new LifecycleException(exit);
        }
        return null;
    }

    /**
     * Waits for the next message.
     *
     * @throws InterruptedException if the actor has been stopped or interrupted
     * @throws QueueCapacityExceededException once, after the mailbox overflowed under {@code THROW}
     * @throws LifecycleException by default, at the notice of a link
     */
    @Suspendable
    @SuppressWarnings({"unchecked", "NullAway"}) // the result of a call that suspends is not used
    public final M receive() throws InterruptedException {
        // Follows the continuation protocol by hand, so that the two common cases, a plain message and an empty
        // mailbox, save no frame. All else is a tail call, which needs none either.
        int mode = Continuation.enter(RECEIVE);
        Incarnation<M> self = incarnation;
        Object item = null;
        if (mode != Continuation.PLAIN && self != null && self == Frames.current()) {
            if (mode == Continuation.FRESH ? !self.spend(Receiving.COST) : self.tryResume()) {
                item = self.take();
                if (item == null ? self.trySuspendUntilMessage() : self.tryReceiveAsItIs(item)) {
                    return (M) item;
                }
                mode = Continuation.FRESH;
            }
            Continuation.arm(NEXT, mode);
        }
        return Receiving.next(this, item);
    }

    /** As {@link #receive()}, but gives null after the timeout. */
    public final @Nullable M receive(long timeout, TimeUnit unit) throws InterruptedException {
        return Receiving.within(this, unit.toNanos(timeout));
    }

    /** As {@link #receive()}, but gives null after the timeout. */
    public final @Nullable M receive(Duration timeout) throws InterruptedException {
        return Receiving.within(this, TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** As {@link #receive()}, but gives null if no message is there. */
    public final @Nullable M tryReceive() throws InterruptedException {
        return Receiving.within(this, 0);
    }

    /**
     * This actor's mailbox as a port, so that it can {@linkplain dev.weft.channel.Select select} on it and on channels at
     * once. A receive from it is this actor's plain receive. It never ends, and closing it does nothing.
     */
    protected final ReceivePort<M> mailbox() {
        return new MailboxSource<>(this);
    }

    /** The same as {@link #ref()}. */
    public final ActorRef<M> self() {
        return ref();
    }

    /** This actor's address, once it has been spawned. */
    public final ActorRef<M> ref() {
        return spawned().ref;
    }

    /** The system that this actor was spawned in. */
    public final ActorSystem system() {
        return spawned().ref.system;
    }

    /** As {@link ActorSystem#spawn(Actor)}, in the calling actor's system or else in the default one. */
    public final ActorRef<M> spawn() {
        return LocalSystem.ofCaller().spawn(this);
    }

    /** As {@link #spawn()}, on a platform thread of its own. */
    public final ActorRef<M> spawnThread() {
        return LocalSystem.ofCaller().spawnThread(this);
    }

    /** Spawns an actor in this one's system, {@linkplain #link linked} before it can run. */
    public final <C> ActorRef<C> spawnLinked(Actor<C, ?> child) {
        Incarnation<M> self = spawned();
        return self.ref.system.spawn(child, ref -> Links.link(self, ref, false));
    }

    /** Spawns an actor in this one's system, {@linkplain #watch watched} before it can run. */
    public final <C> Watched<C> spawnWatched(Actor<C, ?> child) {
        return spawnWatched(child, new Watch(spawned(), null));
    }

    /** As {@link #spawnWatched(Actor)}, with the notice mapped as by {@link #watch(ActorRef, Function)}. */
    public final <C> Watched<C> spawnWatched(Actor<C, ?> child, Function<ExitMessage, ? extends M> toMessage) {
        return spawnWatched(child, new Watch(spawned(), Objects.requireNonNull(toMessage, "toMessage")));
    }

    private <C> Watched<C> spawnWatched(Actor<C, ?> child, Watch watch) {
        return new Watched<>(spawned().ref.system.spawn(child, watch::begin), watch);
    }

    /** Makes each of the two actors get an {@link ExitMessage} when the other ends. Linking twice makes one link. */
    public final void link(ActorRef<?> other) {
        Task.beginEffect();
        Ref.known(other).link(spawned(), false);
    }

    /** As {@link #link}, but a normal end gives no notice. */
    public final void linkOnFailure(ActorRef<?> other) {
        Task.beginEffect();
        Ref.known(other).link(spawned(), true);
    }

    /** Removes the link, if any, and withdraws its notice if that is still in the mailbox. */
    public final void unlink(ActorRef<?> other) {
        Task.beginEffect();
        Ref.known(other).unlink(spawned());
    }

    /**
     * Makes this actor get exactly one {@link ExitMessage} when the other ends, or at once if it is down.
     *
     * @return the watch, for {@link #unwatch} and to compare with {@link ExitMessage#watch()}
     */
    public final Object watch(ActorRef<?> other) {
        Task.beginEffect();
        return new Watch(spawned(), null).begin(Ref.known(other));
    }

    /** As {@link #watch(ActorRef)}, but the notice arrives as one of this actor's messages, which any receive sees. */
    public final Object watch(ActorRef<?> other, Function<ExitMessage, ? extends M> toMessage) {
        Task.beginEffect();
        return new Watch(spawned(), Objects.requireNonNull(toMessage, "toMessage")).begin(Ref.known(other));
    }

    /**
     * Ends a watch, and withdraws its notice if that is still in the mailbox.
     *
     * @throws IllegalArgumentException unless this actor set that watch on that ref
     */
    public final void unwatch(ActorRef<?> other, Object watch) {
        if (!(watch instanceof Watch known && known.isBetween(spawned(), other))) {
            throw new IllegalArgumentException(watch + " is not a watch that " + this + " has set on " + other);
        }
        Task.beginEffect();
        known.cancel();
    }

    /**
     * Lets {@link ActorSystem#lookup} find this actor under the name, until it ends.
     *
     * @throws IllegalStateException if another actor has the name, or this one has ended
     */
    public final void register(String name) {
        Task.beginEffect();
        spawned().ties().register(Objects.requireNonNull(name, "the name must not be null"));
    }

    /**
     * Sends this actor a message after a delay. Replaces the timer with an equal key. Timers end with the actor.
     *
     * @throws IllegalArgumentException if the delay is negative
     */
    public final void startTimer(Object key, M message, Duration delay) {
        timers("start a timer").start(key, message, delay, false);
    }

    /**
     * As {@link #startTimer}, once in every period. Ticks do not pile up: one is skipped while the last is queued.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    public final void startRepeatingTimer(Object key, M message, Duration period) {
        timers("start a timer").start(key, message, period, true);
    }

    /**
     * Cancels a timer, and withdraws its message if that is still in the mailbox.
     *
     * @return whether there was such a timer
     */
    public final boolean cancelTimer(Object key) {
        return timers("cancel a timer").cancel(key);
    }

    private Timers timers(String action) {
        Incarnation<M> self = own(action);
        self.pace(Ref.SEND_COST);
        return self.ties().timers();
    }

    /**
     * Waits for the end of this instance, and gives what {@link #doRun} returned: null if a stop cut that short.
     *
     * @throws ExecutionException if it failed or was killed
     * @throws IllegalStateException if the caller is this actor
     */
    @SuppressWarnings({"unchecked", "NullAway"})
    public final V get() throws InterruptedException, ExecutionException {
        spawned().awaitEnd(Task.NEVER);
        return (V) spawned().result();
    }

    /**
     * As {@link #get()}, with a timeout.
     *
     * @throws TimeoutException if it passes first; the actor runs on
     */
    public final V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!spawned().awaitEnd(Task.current().deadlineIn(unit.toNanos(timeout)))) {
            throw new TimeoutException(this + " did not end within " + unit.toMillis(timeout) + " ms");
        }
        return get();
    }

    /** As {@link #get(long, TimeUnit)}. */
    public final V get(Duration timeout) throws InterruptedException, ExecutionException, TimeoutException {
        return get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }

    /** As {@link #get()}, without the result. */
    public final void join() throws InterruptedException, ExecutionException {
        get();
    }

    /** As {@link #get(long, TimeUnit)}, without the result. */
    public final void join(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        get(timeout, unit);
    }

    /** As {@link #get(Duration)}, without the result. */
    public final void join(Duration timeout) throws InterruptedException, ExecutionException, TimeoutException {
        get(timeout);
    }

    @Override
    public String toString() {
        Incarnation<M> self = incarnation;
        return self != null
                ? self.toString()
                : "actor " + Log.quote(name != null ? name : getClass().getName());
    }

    /** The name if there is one, else the class. */
    final Object actorLabel() {
        return name != null ? name : getClass();
    }

    final MailboxConfig chosenMailbox() {
        return mailboxConfig;
    }

    final void bindTo(Incarnation<M> self) {
        if (!INCARNATION.compareAndSet(this, (Incarnation<?>) null, self)) {
            throw new IllegalStateException(this + " has already been spawned. Make a new instance");
        }
    }

    final void unbind() {
        incarnation = null;
    }

    final Incarnation<M> spawned() {
        Incarnation<M> self = incarnation;
        if (self == null) {
            throw new IllegalStateException(
                    this + " has not been spawned yet. From a constructor, move this to init()");
        }
        return self;
    }

    final Incarnation<M> own(String action) {
        Incarnation<M> self = incarnation;
        if (self == null || self != Task.current()) {
            throw outsider(action);
        }
        return self;
    }

    private IllegalStateException outsider(String action) {
        return new IllegalStateException(
                "only " + this + " itself can " + action + ", but the caller is outside it: " + Task.current());
    }
}
