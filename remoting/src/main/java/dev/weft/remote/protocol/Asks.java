package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import dev.weft.actor.AskException;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Ask;
import dev.weft.remote.codec.Codec;
import dev.weft.remote.codec.Throwables;
import dev.weft.remote.protocol.Parcel.Slot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The reply slots that have gone to the peer. A slot means something only on its session, so one that goes on to a third
 * node is answered by way of the second, and fails if either connection is lost.
 */
final class Asks {
    private record Pending(ReplyTo<?> replyTo, long lane) {}

    private final Session session;
    private final AtomicLong lastId = new AtomicLong();

    /** Guarded by this object's lock. */
    private final Map<Long, Pending> pending = new LinkedHashMap<>();

    Asks(Session session) {
        this.session = session;
    }

    long newId() {
        return lastId.incrementAndGet();
    }

    /** Precedes the offer of a parcel. So if the outbox takes it, {@link #close} finds its slots. */
    synchronized void expect(Parcel parcel) {
        for (Slot slot : parcel.slots) {
            pending.put(slot.id(), new Pending(slot.replyTo(), parcel.lane()));
        }
    }

    synchronized void forget(Parcel unsent) {
        unsent.slots.forEach(slot -> pending.remove(slot.id()));
    }

    private synchronized @Nullable ReplyTo<?> take(long id) {
        Pending taken = pending.remove(id);
        return taken == null ? null : taken.replyTo;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // a reply may be null
    void onReply(Input in, Intake intake) {
        ReplyTo<Object> slot = (ReplyTo<Object>) take(in.readVarLong(true));
        Object reply;
        try {
            reply = intake.decode("A reply", null);
        } catch (IllegalArgumentException unreadable) {
            intake.report(unreadable, null);
            if (slot != null) {
                fail(slot, AskException.Reason.FAILED, unreadable);
            }
            return;
        }
        if (slot != null) {
            guard(slot, () -> slot.send(reply));
        } else {
            session.node.host.publish(new DeadLetter(reply, null, DeadLetter.Reason.LATE_REPLY));
        }
    }

    void onNoReply(Input in) {
        long id = in.readVarLong(true);
        AskException.Reason reason = AskException.Reason.valueOf(Codec.readText(in));
        Throwable cause = in.readBoolean() ? Throwables.read(in) : null;
        ReplyTo<?> slot = take(id);
        if (slot != null) {
            fail(slot, reason, cause);
        }
    }

    /** Tells the peer of the slots whose askers have given up, behind the messages that carry them. */
    void cancelExpired() {
        for (Map.Entry<Long, Pending> entry : snapshot()) {
            guard(entry.getValue().replyTo, () -> {
                if (entry.getValue().replyTo.isExpired() && take(entry.getKey()) != null) {
                    session.outbox.signalBehind(entry.getValue().lane, Frame.CANCEL.of(entry.getKey()));
                }
            });
        }
    }

    private synchronized List<Map.Entry<Long, Pending>> snapshot() {
        return new ArrayList<>(pending.entrySet());
    }

    void close(Throwable cause) {
        for (Map.Entry<Long, Pending> entry : snapshot()) {
            if (take(entry.getKey()) != null) {
                fail(entry.getValue().replyTo, AskException.Reason.NODE_DOWN, cause);
            }
        }
    }

    static void fail(ReplyTo<?> slot, AskException.Reason reason, @Nullable Throwable cause) {
        if (slot instanceof Ask<?> ask) {
            ask.giveUp(reason, cause);
            return;
        }
        guard(
                slot,
                () -> slot.fail(cause != null ? cause : new IllegalStateException("No reply will come: " + reason)));
    }

    /** A slot may be of a user's class. */
    private static void guard(ReplyTo<?> slot, Call call) {
        try {
            call.make();
        } catch (RuntimeException thrown) {
            Reports.warn("A " + slot.getClass().getName() + " threw", thrown);
        }
    }

    private interface Call {
        void make();
    }
}
