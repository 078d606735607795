package dev.weft.actor;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Alerts;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Candidate;
import dev.weft.mailbox.internal.Signal;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An incarnation's side of its mailbox: what a receive checks, and what it leaves the actor owing. It is a superclass
 * only to save an object for each actor.
 *
 * <p>A killed strand must be out of the mailbox before a successor enters. It sets {@code inMailbox}, then checks for
 * the kill. There is no fence between the two: the flag is read a whole grace time after the kill.
 */
abstract class Receiver<M> extends Task {
    private static final VarHandle IN_MAILBOX = Handles.field(MethodHandles.lookup(), "inMailbox", boolean.class);

    final LocalRef<M> ref;

    /** Whether the actor overrides {@code filterMessage}. */
    boolean hasOwnFilter;

    @SuppressWarnings("UnusedVariable") // through IN_MAILBOX
    private boolean inMailbox;

    private @Nullable Class<?> inHand;
    private boolean handling;

    /** Overflows are forgiven until the marker at the end of the inherited backlog. */
    private boolean clearingBacklog;

    /** The latest request taken. Earlier ones that are still unanswered are in the ties. */
    private @Nullable Reply<?> owed;

    /** How many messages the ref has taken since it was last down. */
    private long received;

    private @Nullable Handling observed;

    Receiver(LocalRef<M> ref, long received) {
        this.ref = ref;
        this.received = received;
    }

    abstract Ties ties();

    /** The next item for a plain receive, if there is one. */
    @Nullable
    Object take() throws InterruptedException {
        IN_MAILBOX.setOpaque(this, true);
        try {
            checkReceivable();
            Object item = ref.mailbox.poll();
            if (item instanceof Request request) {
                owe(request.reply);
                return request.filteredBy == null && request.stamp == null ? request.message : request;
            } else if (owed != null && owed.isReady()) {
                owed = null;
            }
            return item;
        } finally {
            IN_MAILBOX.setRelease(this, false);
        }
    }

    /** Receives an item that is a bare message, unless a filter has a say. */
    boolean tryReceiveAsItIs(Object item) {
        if (hasOwnFilter || item instanceof Envelope || item instanceof Signal || item instanceof ExitMessage) {
            return false;
        }
        noteInHand(item);
        countMessage();
        return true;
    }

    /** For a caller that holds the token, and returns at once if this is true. */
    boolean trySuspendUntilMessage() {
        checkRoomForMore();
        prepareToPark(ref.mailbox, NEVER);
        return trySuspend();
    }

    /** Precedes an untimed wait for a message. A plain receive can meet this inside a processor. */
    void checkRoomForMore() {
        if (ref.mailbox.isFullOfSkipped()) {
            throw fullOfSkipped();
        }
    }

    private QueueCapacityExceededException fullOfSkipped() {
        return new QueueCapacityExceededException(this + " would wait for ever: the messages that it has skipped"
                + " fill its mailbox (" + ref.mailbox.config() + "). Receive them, or use a timeout");
    }

    /** The next candidate for a selective receive, if there is one. */
    @Nullable
    Candidate takeInHandAfter(@Nullable Candidate cursor) throws InterruptedException {
        checkReceivable();
        return examineAfter(cursor);
    }

    @Nullable
    Candidate examineAfter(@Nullable Candidate cursor) {
        IN_MAILBOX.setOpaque(this, true);
        try {
            checkKilled();
            Candidate candidate = ref.mailbox.examineAfter(cursor);
            if (candidate != null && candidate.item() instanceof Request request) {
                owe(request.reply);
            }
            return candidate;
        } finally {
            IN_MAILBOX.setRelease(this, false);
        }
    }

    private void checkReceivable() throws InterruptedException {
        if (observed != null || Handling.isRecorded()) {
            endHandling();
        }
        handling = false;
        if (hasAlerts() || Thread.currentThread().isInterrupted()) {
            heedAlerts();
        }
    }

    private void endHandling() {
        if (!observed().end()) {
            observed = null;
        }
    }

    private Handling observed() {
        if (observed == null) {
            observed = new Handling((Incarnation<M>) this, null);
        }
        return observed;
    }

    /** Precedes all of the actor's code. */
    void beginContext() {
        ActorContext context = new ActorContext(ref.system.propagators);
        ref.system.propagators.restore(ref.system.propagators.initial(name()));
        observed = new Handling((Incarnation<M>) this, context);
        setMountHook(context);
    }

    void onStamped(Stamp stamp) {
        observed().begin(stamp);
    }

    void onSkipped() {
        if (observed != null) {
            observed.skip();
        }
    }

    /** For the end of the actor's code. */
    void stopObserving() {
        if (observed != null) {
            observed.stopClocks();
            observed = null;
        }
    }

    void countMessage() {
        received++;
    }

    /** Another thread may see it late. */
    long received() {
        return received;
    }

    /** Moves the count to the tallies, for a ref that goes down. */
    void settleMessages() {
        long count = received();
        if (count > 0) {
            received = 0;
            Tally tally = ref.tally();
            long unnamed = ref.unnamedAmong(count);
            tally.messages.add(count - unnamed);
            if (unnamed > 0) {
                ref.system.ledger.rest.messages.add(unnamed);
            }
            ref.system.ledger.of(ref.latestEngine()).messages.add(count);
        }
    }

    private void heedAlerts() throws InterruptedException {
        checkInterrupt();
        if (isStopping()) {
            throw stopped();
        }
        if (lower(Alerts.INHERITED)) {
            clearingBacklog = true;
            Marker.send((Incarnation<M>) this, Marker.Kind.END_OF_BACKLOG);
        }
        if (lower(Alerts.OVERFLOWED) && !clearingBacklog) {
            throw overflowed();
        }
    }

    private InterruptedException stopped() {
        return new InterruptedException(this + " was stopped");
    }

    private QueueCapacityExceededException overflowed() {
        return new QueueCapacityExceededException("the mailbox of " + this + " (" + ref.mailbox.config()
                + ") overflowed. Make it larger, or choose another policy");
    }

    private void owe(Reply<?> reply) {
        Reply<?> earlier = owed;
        if (earlier != null && earlier.received && !earlier.isReady()) {
            ties().owe(earlier);
        }
        reply.received = true;
        owed = reply;
    }

    @Nullable
    Reply<?> latestRequest() {
        return owed;
    }

    /** The request is to be another's, and will not fail when this incarnation ends. */
    void disownLatestRequest() {
        Objects.requireNonNull(owed).received = false;
        owed = null;
    }

    void noteInHand(Object message) {
        if (inHand != message.getClass()) {
            inHand = message.getClass();
        }
        handling = true;
    }

    void reach(Marker marker) throws InterruptedException {
        switch (marker.kind) {
            case STOP -> {
                raise(Alerts.STOPPING);
                throw stopped();
            }
            case END_OF_BACKLOG -> clearingBacklog = false;
            case TIMEOUT -> marker.reached = true;
        }
    }

    /** Takes a stop without a receive, unless a message has yet to be handled. */
    void stopIfIdle() throws InterruptedException {
        if (!handling && (isStopping() || (isRaised(Alerts.STOP_SENT) && ref.mailbox.depth() == 0))) {
            raise(Alerts.STOPPING);
            throw stopped();
        }
    }

    /** A stop that overtakes the backlog. */
    void stopNow() {
        raise(Alerts.STOPPING);
        nudge();
    }

    void refuseReceives() {
        raise(Alerts.STOPPING);
    }

    boolean isStopping() {
        return isRaised(Alerts.STOPPING);
    }

    /**
     * Spares the actor overflows until it reaches the end of the backlog. Its first receive marks that place: a
     * marker sent now would stay behind each time that {@code init()} failed.
     */
    void inheritBacklog() {
        if (ref.mailbox.canOverflow()) {
            raise(Alerts.INHERITED);
        }
    }

    boolean isInMailbox() {
        return (boolean) IN_MAILBOX.getVolatile(this);
    }

    @Nullable
    Class<?> messageInHand() {
        return handling ? inHand : null;
    }

    void failLatestRequest(@Nullable Throwable cause) {
        if (owed != null) {
            owed.failIfReceived(cause);
        }
    }
}
