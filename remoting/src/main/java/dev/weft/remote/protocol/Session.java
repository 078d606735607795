package dev.weft.remote.protocol;

import dev.weft.actor.AskException;
import dev.weft.actor.DeadLetter;
import dev.weft.fiber.Scheduler;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.SenderLine.Place;
import dev.weft.remote.protocol.Handshake.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * All that passes between this node and one incarnation of another, from the first use until a connection fails. It
 * has one connection in its life, so nothing is ever sent twice or out of order.
 *
 * <pre>
 * from        to      by
 * CONNECTING  OPEN    the loop, when a connection has been chosen for it
 * any         CLOSED  the loop; or its maker, before any other strand has seen it
 * </pre>
 *
 * Any strand may use the outbox and the four tables. The rest is for the loop.
 */
final class Session {
    private enum State {
        CONNECTING,
        OPEN,
        CLOSED
    }

    enum Ending {
        /** It was never open. */
        UNREACHABLE,
        /** The peer has said that it closes. */
        LEFT,
        LOST
    }

    private static final int BATCH_BYTES = 64 << 10;
    private static final int BEATS_PER_TIMEOUT = 5;
    private static final long LONGEST_TICK = TimeUnit.SECONDS.toNanos(1);

    final Switchboard node;
    final NodeId peer;
    final Traffic.Totals totals;
    final Outbox outbox;
    final Asks asks = new Asks(this);
    final Answers answers = new Answers(this);
    final Watches watches = new Watches(this);
    final Links links = new Links(this);

    private final boolean backsOff;
    private final Runnable flush = this::flush;
    private final List<byte[]> batch = new ArrayList<>();
    private volatile State state = State.CONNECTING;
    private volatile @Nullable IOException cause;

    private @Nullable Connection connection;
    private @Nullable Intake intake;
    private Scheduler.@Nullable Timer timer;
    private long serial;
    private long tick;
    private long silentTicks;
    private boolean leaving;

    Session(Switchboard node, NodeId peer, boolean backsOff) {
        this.node = node;
        this.peer = peer;
        this.backsOff = backsOff;
        totals = node.traffic.acquire(peer.address());
        outbox = new Outbox(node.settings.maxQueuedBytes(), node.transport, flush);
    }

    /** Whether it is still connecting, to a node that could not be reached a moment ago. */
    boolean isDoubtful() {
        return backsOff && isConnecting();
    }

    boolean isConnecting() {
        return state == State.CONNECTING;
    }

    boolean isOpen() {
        return state == State.OPEN;
    }

    boolean isClosed() {
        return state == State.CLOSED;
    }

    /** What the chooser numbered its connection. */
    long serial() {
        return serial;
    }

    Intake open(Connection chosen, Terms theirs, long number) {
        intake = new Intake(this, theirs.layouts(), chosen.input());
        connection = chosen;
        serial = number;
        state = State.OPEN;
        long timeout = Math.min(node.settings.failureTimeout(), theirs.failureTimeout());
        tick = Math.min(LONGEST_TICK, timeout / BEATS_PER_TIMEOUT);
        timer = node.after(tick, this::onTick);
        flush();
        return intake;
    }

    void onHeard() {
        silentTicks = 0;
        deliverArrivals();
        if (outbox.isOverrun()) {
            close("it does not take its signals, and " + (Limits.SIGNAL_BYTES >> 20) + " MiB of them wait", null);
        }
    }

    private void deliverArrivals() {
        if (intake != null) {
            intake.deliverArrivals();
        }
    }

    /** Counts ticks and not time, so that a pause of this JVM is not held against the peer. */
    private void onTick() {
        if (!isOpen()) {
            return;
        }
        long timeout = node.settings.failureTimeout();
        if (++silentTicks >= timeout / tick) {
            close("it has been silent for up to " + TimeUnit.NANOSECONDS.toMillis(timeout) + " ms", null);
            return;
        }
        timer = node.after(tick, this::onTick);
        Objects.requireNonNull(connection).beat();
        Objects.requireNonNull(intake).credits.returnAll();
        outbox.forgetIdleLanes();
        asks.cancelExpired();
    }

    /** Writes one batch. Under load the senders fill the next meanwhile; when quiet, a batch is one frame. */
    void flush() {
        if (!isOpen() || connection == null || !connection.isWritable()) {
            return;
        }
        boolean more = outbox.take(batch, BATCH_BYTES, totals.sent);
        connection.send(batch);
        batch.clear();
        if (more) {
            node.transport.execute(flush);
        } else if (leaving) {
            leave();
        }
    }

    /** Closes it as soon as all that has been sent is written. */
    void leave() {
        leaving = true;
        if (!isClosed() && (outbox.isDrained() || isDoubtful())) {
            if (connection != null) {
                connection.leave();
            }
            close(Switchboard.CLOSED, null);
        }
    }

    void close(String reason, @Nullable Throwable thrown) {
        deliverArrivals();
        if (isClosed()) {
            return;
        }
        IOException why = new IOException(
                (isOpen() ? "The connection with " + peer + " is lost" : peer + " cannot be reached") + ": " + reason,
                thrown);
        Ending ending = connection == null ? Ending.UNREACHABLE : connection.peerHasLeft() ? Ending.LEFT : Ending.LOST;
        cause = why;
        state = State.CLOSED;
        if (timer != null) {
            timer.cancel();
        }
        if (connection != null) {
            connection.close(reason, null);
        }
        connection = null;
        intake = null;
        node.onClosed(this, ending, why);
        for (Place place : outbox.close()) {
            lose((Parcel) place.item, Offer.CLOSED);
            place.resume();
        }
        asks.close(why);
        answers.close();
        watches.close();
        links.close();
        node.traffic.release(totals);
        node.onGone(this);
    }

    /** Queues a parcel without waiting, or disposes of it and gives false. For any strand. */
    boolean post(Parcel parcel) {
        Offer offer = outbox.post(parcel);
        if (offer != Offer.ACCEPTED) {
            lose(parcel, offer);
        }
        return offer == Offer.ACCEPTED;
    }

    /** For any strand. */
    void publish(DeadLetter letter) {
        totals.deadLetters.add(letter.reason(), 1);
        node.host.publish(letter);
    }

    /** Disposes of a parcel that the outbox has refused or given back. For any strand. */
    void lose(Parcel parcel, Offer offer) {
        if (parcel.kind == Parcel.Kind.SIGNAL) {
            return;
        }
        asks.forget(parcel);
        boolean closed = offer == Offer.CLOSED;
        publish(new DeadLetter(
                parcel.content,
                parcel.recipient == null ? null : parcel.recipient.ref,
                closed ? DeadLetter.Reason.NODE_DOWN : DeadLetter.Reason.OUTBOUND_FULL));
        if (closed || isDoubtful()) {
            parcel.slots.forEach(slot -> Asks.fail(slot.replyTo(), AskException.Reason.NODE_DOWN, cause));
        } else if (parcel.ask != null) {
            parcel.ask.giveUp(AskException.Reason.MAILBOX_FULL, null);
        }
    }
}
