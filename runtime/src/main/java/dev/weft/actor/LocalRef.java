package dev.weft.actor;

import dev.weft.actor.AskException.Reason;
import dev.weft.actor.internal.Inspector;
import dev.weft.actor.internal.Life;
import dev.weft.actor.internal.Occupied;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Frames;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Tokens;
import dev.weft.fiber.internal.Waits;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.Mailbox;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.Owner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** An address in this JVM. It owns the mailbox, and points to the incarnation that is running, pending or last. */
final class LocalRef<M> extends Ref<M> implements Owner, Occupied, Inspector.Address {
    private static final VarHandle CURRENT = Handles.field(MethodHandles.lookup(), "current", Incarnation.class);
    private static final int SEND = Tokens.of(LocalRef.class, "send(Ljava/lang/Object;)V");
    private static final int SEND_IN_FULL =
            Tokens.of(LocalRef.class, "sendInFull(Ljava/lang/Object;Ljava/lang/Object;)V");

    final Mailbox mailbox;

    /** Null unless the actor is supervised. */
    final @Nullable Slot<M> slot;

    /** A name or path, or else the actor's class. */
    private final Object label;

    private volatile Incarnation<M> current;

    /** For an unsupervised actor, whose one incarnation is made here. */
    @SuppressWarnings("NullAway.Init") // through CURRENT, to spare a fence
    LocalRef(LocalSystem system, Actor<M, ?> actor) {
        super(system);
        Incarnation<M> only = new Incarnation<>(this, null);
        CURRENT.set(this, only);
        slot = null;
        label = actor.actorLabel();
        mailbox = new Mailbox(this, actor.chosenMailbox(), only);
    }

    LocalRef(LocalSystem system, String path, Slot<M> slot) {
        super(system);
        this.slot = slot;
        label = path;
        mailbox = new Mailbox(this);
        current = new Incarnation<>(this, null);
    }

    static LocalRef<?> of(ActorRef<?> ref) {
        if (known(ref) instanceof LocalRef<?> local) {
            return local;
        } else if (ref instanceof AliasRef<?> alias) {
            throw alias.refusal();
        }
        throw new IllegalArgumentException(ref + " is not the ref of an actor in this JVM");
    }

    @Override
    @Suspendable
    public void send(M message) {
        // Follows the continuation protocol by hand, as Actor.receive does. The common case then has no frame to save
        // and no handler, which leaves it small enough for the JIT to inline.
        int mode = Continuation.enter(SEND);
        Object item = mode == Continuation.FRESH ? itemUnlessDelayed((Task) Frames.current(), message) : null;
        if (item != null && mailbox.offer(item) == Offer.ACCEPTED) {
            return;
        } else if (mode != Continuation.PLAIN) {
            Continuation.arm(SEND_IN_FULL, mode);
        }
        sendInFull(message, item);
    }

    private @Nullable Object itemUnlessDelayed(Task self, @Nullable Object message) {
        return self.spend(SEND_COST) || message == null || self.hasAlerts() ? null : stamped(message);
    }

    /** A send from its start, or from where the mailbox has refused its item. */
    private void sendInFull(M message, @Nullable Object item) {
        if (item == null) {
            checked(message);
            Task self = Task.current();
            if (self.spend(SEND_COST)) {
                self.switchPoint();
                self.engine().note(Deed.SEND, this, message); // in a simulation every send comes this way
            }
            self.checkKilled();
            item = stamped(message);
            if (mailbox.offer(item) == Offer.ACCEPTED) {
                return;
            }
        }
        try {
            Overflow.send(mailbox, item, 0, Task.NEVER);
        } catch (InterruptedException interrupted) {
            throw Waits.cancelled("send to " + this, interrupted);
        }
    }

    @Override
    public boolean trySend(M message) {
        beginSend(message);
        return Overflow.trySend(mailbox, stamped(message));
    }

    @Override
    public void post(M message) {
        beginSend(message);
        Overflow.post(mailbox, stamped(message));
    }

    private Object stamped(Object message) {
        return Envelope.ifNeeded(message, system.stamp());
    }

    @Override
    @Nullable
    Stamp stamp() {
        return system.stamp();
    }

    @Override
    boolean trySettleAtOnce(Request request) {
        if (request.reply.asker == current) {
            request.reply.giveUp(Reason.SELF_ASK, null);
            return true;
        }
        return mailbox.offer(request) == Offer.ACCEPTED;
    }

    @Override
    boolean sendRequest(Request request) throws InterruptedException {
        return Overflow.send(mailbox, request, 0, request.reply.exactDeadline());
    }

    @Override
    void postRequest(Request request) {
        Overflow.post(mailbox, request);
    }

    @Override
    public void stop() {
        Marker.sendStop(current);
        noteSignal("stop");
    }

    @Override
    public void kill() {
        Task.beginEffect();
        noteSignal("kill");
        current.kill();
    }

    @Override
    void link(Incarnation<?> self, boolean failureOnly) {
        Links.link(self, this, failureOnly);
    }

    @Override
    void unlink(Incarnation<?> self) {
        Links.unlink(self, this);
    }

    @Override
    @Nullable
    Throwable lastFailure() {
        return current.failure();
    }

    @Override
    public void discard(Object item, Loss loss) {
        DeadLetter.Reason reason = switch (loss) {
            case FULL -> DeadLetter.Reason.MAILBOX_FULL;
            case DISPLACED -> DeadLetter.Reason.DISPLACED;
            case CLOSED -> DeadLetter.Reason.RECIPIENT_DOWN;
        };
        if (loss != Loss.CLOSED) {
            onFull();
        }
        if (!(item instanceof Envelope envelope)) {
            system.publish(new DeadLetter(item, this, reason));
        } else if (!envelope.isWithdrawn()) {
            system.publish(new DeadLetter(envelope.message, this, reason));
            envelope.onLost(loss);
        }
    }

    @Override
    public void onFull() {
        if (FlightRecorder.isInitialized()) {
            OverflowEvent.emit(this);
        }
    }

    void countCrash() {
        if (slot != null && !slot.isRetired()) {
            slot.onCrash();
        } else {
            tally().crashes.increment();
        }
    }

    Tally tally() {
        if (slot != null) {
            return slot.tally();
        } else if (label instanceof String name) {
            return system.ledger.ofName(name);
        }
        List<String> registered = current.registeredNames();
        return system.ledger.ofName(registered.isEmpty() ? null : registered.get(0));
    }

    /** How many of its messages stay with the nameless, where a reading may have shown them. Ask after {@link #tally}. */
    long unnamedAmong(long messages) {
        return slot != null || label instanceof String ? 0 : Math.min(messages, current.receivedUnnamed());
    }

    /** The one that its actor runs on, or last did. */
    Engine latestEngine() {
        return slot == null ? current.engine() : slot.latestEngine();
    }

    /** The name of its actor's class, or of the last one's. Empty if there is no telling. */
    String typeName() {
        Class<?> type = slot == null ? current.type() : slot.latestType();
        return type == null ? "" : type.getName();
    }

    Incarnation<M> current() {
        return current;
    }

    /** Adds the observer to the incarnation that is running or pending. Null if the actor is down. */
    @Nullable
    Ties tryObserve(Life.Observer observer) {
        Incarnation<M> seen = current;
        while (!seen.ties().tryAdd(observer)) {
            if (seen == current) {
                return null;
            }
            seen = current;
        }
        return seen.ties();
    }

    /** Whether its last incarnation has ended, with no restart pending. */
    boolean isDown() {
        Incarnation<M> seen = current;
        return seen.hasEnded() && seen == current;
    }

    @Override
    public boolean mayBe(Class<?> type) {
        return slot != null ? slot.mayBe(type) : current.mayBe(type);
    }

    void advanceTo(Incarnation<M> next) {
        CURRENT.setRelease(this, next);
    }

    /** Gives the last incarnation once no restart is pending, or null after the deadline. */
    @Nullable
    Incarnation<M> awaitDown(long deadline) throws InterruptedException {
        for (Incarnation<M> seen = current; seen.awaitEnd(deadline); seen = current) {
            if (seen == current) {
                return seen;
            }
        }
        return null;
    }

    @Override
    public ActorSystem system() {
        return system;
    }

    @Override
    public int mailboxDepth() {
        return mailbox.depth();
    }

    @Override
    public String path() {
        if (label instanceof Class<?> type) {
            return type.getName().substring(type.getName().lastIndexOf('.') + 1) + "#" + current.id();
        }
        return label.toString();
    }

    @Override
    public String toString() {
        return "actor " + Log.quote(path());
    }
}
