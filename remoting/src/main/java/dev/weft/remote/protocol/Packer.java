package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.KryoBufferOverflowException;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Ask;
import dev.weft.remote.codec.Encoder;
import dev.weft.remote.codec.Types;
import dev.weft.remote.protocol.Parcel.Kind;
import dev.weft.remote.protocol.Parcel.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Encodes messages and replies, on their senders' strands: so a message that cannot travel fails there, and one that is
 * changed afterwards arrives as it was sent.
 */
final class Packer {
    /** In a message's flags: its sender was told that it got in. */
    static final int PROMISED = 1;

    /** In the same: a context comes before the message. */
    static final int WITH_CONTEXT = 2;

    private static final int STRIPES = 64;
    private static final int CACHE_LINE = 16;

    private final Types types;
    private final Refs refs;
    private final int limit;

    /** By thread, roughly. One that is in use is not here. */
    private final AtomicReferenceArray<@Nullable Packing> spare = new AtomicReferenceArray<>(STRIPES * CACHE_LINE);

    Packer(Types types, Refs refs, int limit) {
        this.types = types;
        this.refs = refs;
        this.limit = limit;
    }

    /** Throws {@link IllegalArgumentException} if the message cannot travel. Otherwise its slots are now expected. */
    Parcel message(Session session, RemoteRoute to, Object message, @Nullable Ask<?> ask, boolean promised) {
        Map<String, String> context = session.node.host.captureContext();
        Packing packing = borrow(session);
        Output out = packing.encoder.out;
        Frame.MESSAGE.begin(out);
        to.id.write(out);
        out.writeByte((promised ? PROMISED : 0) | (context.isEmpty() ? 0 : WITH_CONTEXT));
        out.writeVarLong(ask == null ? 0 : packing.idOf(ask), true);
        return packing.finish(Kind.MESSAGE, context, message, to, ask);
    }

    /** As {@link #message}. */
    Parcel reply(Session session, long id, @Nullable Object reply) {
        Packing packing = borrow(session);
        Frame.REPLY.begin(packing.encoder.out);
        packing.encoder.out.writeVarLong(id, true);
        return packing.finish(Kind.REPLY, Map.of(), reply, null, null);
    }

    private Packing borrow(Session session) {
        Packing packing = spare.getAndSet(stripe(), null);
        if (packing == null) {
            packing = new Packing();
        }
        packing.session = session;
        return packing;
    }

    @SuppressWarnings("deprecation") // threadId() needs JDK 19
    private static int stripe() {
        return (int) (Thread.currentThread().getId() % STRIPES) * CACHE_LINE;
    }

    @SuppressWarnings("NullAway") // it has a session while it is borrowed
    private final class Packing implements Encoder.Context {
        /** Has room to tell the size of a message that is somewhat too large. */
        final Encoder encoder = new Encoder(types, 2 * limit + Limits.HEADER);

        private final List<Slot> slots = new ArrayList<>();
        private @Nullable Session session;

        long idOf(ReplyTo<?> replyTo) {
            if (slots.isEmpty() || slots.get(0).replyTo() != replyTo) {
                slots.add(new Slot(session.asks.newId(), replyTo));
                return slots.get(slots.size() - 1).id();
            }
            return slots.get(0).id();
        }

        Parcel finish(
                Kind kind,
                Map<String, String> context,
                @Nullable Object content,
                @Nullable RemoteRoute to,
                @Nullable Ask<?> ask) {
            int start = encoder.out.position();
            try {
                if (!context.isEmpty()) {
                    Contexts.write(encoder.out, context);
                }
                encoder.encode(content, this);
            } catch (KryoBufferOverflowException huge) {
                throw unsendable(content, tooLarge("more than " + 2L * limit), null);
            } catch (RuntimeException unfit) {
                throw unsendable(content, Reports.explain(unfit), unfit);
            }
            if (encoder.out.position() - start > limit) {
                throw unsendable(content, tooLarge(Integer.toString(encoder.out.position() - start)), null);
            }
            Parcel parcel = new Parcel(
                    kind,
                    Frame.finish(encoder.out),
                    content,
                    to,
                    ask,
                    slots.isEmpty() ? List.of() : List.copyOf(slots));
            if (!slots.isEmpty()) {
                session.asks.expect(parcel);
                slots.clear();
            }
            session = null;
            encoder.trimFor(parcel.frame.length);
            spare.setRelease(stripe(), this);
            return parcel;
        }

        private String tooLarge(String size) {
            return "it has " + size + " bytes, and the limit is " + limit;
        }

        private IllegalArgumentException unsendable(Object content, String reason, @Nullable Throwable cause) {
            return new IllegalArgumentException(
                    "A " + content.getClass().getTypeName() + " cannot be sent to " + session.peer + ": " + reason,
                    cause);
        }

        @Override
        public void writeRef(Output out, ActorRef<?> ref, Class<?> accepts) {
            refs.write(out, ref, accepts);
        }

        @Override
        public void writeReplyTo(Output out, ReplyTo<?> slot) {
            out.writeVarLong(idOf(slot), true);
        }
    }
}
