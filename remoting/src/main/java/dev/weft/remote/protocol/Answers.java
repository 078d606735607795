package dev.weft.remote.protocol;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException.Reason;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.internal.Ask;
import dev.weft.remote.codec.Throwables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reply slots that have come from the peer. The table is guarded by this object's lock. */
final class Answers {
    private final Session session;
    private final Map<Long, Ask<@Nullable Object>> owed = new LinkedHashMap<>();

    Answers(Session session) {
        this.session = session;
    }

    synchronized Ask<@Nullable Object> slot(long id, ActorRef<?> recipient) {
        return owed.computeIfAbsent(id, absent -> session.node.host.newAsk(recipient, new Asker(id)));
    }

    private synchronized @Nullable Ask<?> take(long id) {
        return owed.remove(id);
    }

    void onCancel(long id) {
        Ask<?> slot = take(id);
        if (slot != null) {
            slot.giveUp(Reason.TIMEOUT, null);
        }
    }

    void close() {
        List<Ask<@Nullable Object>> slots;
        synchronized (this) {
            slots = List.copyOf(owed.values());
            owed.clear();
        }
        slots.forEach(slot -> slot.giveUp(Reason.NODE_DOWN, null));
    }

    private final class Asker implements Ask.FarAsker {
        private final long id;

        Asker(long id) {
            this.id = id;
        }

        @Override
        public void onReply(@Nullable Object reply) {
            take(id);
            Parcel parcel;
            try {
                parcel = session.node.packer.reply(session, id, reply);
            } catch (IllegalArgumentException unsendable) {
                session.node.reports.limited("unsendable", unsendable::getMessage);
                session.publish(new DeadLetter(reply, null, DeadLetter.Reason.UNSENDABLE));
                tell(Reason.FAILED, unsendable);
                return;
            }
            if (!session.post(parcel)) {
                tell(Reason.FAILED, new IllegalStateException("The reply was dropped, past its node's maxQueuedBytes"));
            }
        }

        @Override
        public void onNoReply(Reason reason, @Nullable Throwable cause) {
            if (take(id) != null) {
                tell(reason, cause);
            }
        }

        private void tell(Reason reason, @Nullable Throwable cause) {
            session.outbox.signal(Frame.NO_REPLY.of(out -> {
                out.writeVarLong(id, true);
                out.writeString(reason.name());
                out.writeBoolean(cause != null);
                if (cause != null) {
                    Throwables.write(out, cause, session.outbox.hasRoomForTraces());
                }
            }));
        }
    }
}
