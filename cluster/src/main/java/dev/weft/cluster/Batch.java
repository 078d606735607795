package dev.weft.cluster;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.internal.Bundle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Messages for a shard on another node that were waiting together. One frame for them all pays for the two actors that each
 * passes on its way. Each is still read by itself, so one that cannot be read costs no other.
 */
final class Batch implements Bundle {
    /** Stands for a message that could not be read. */
    record Unreadable(IllegalArgumentException why) {}

    private List<EntityMessage> messages;

    Batch(List<EntityMessage> messages) {
        this.messages = messages;
    }

    /** Once it is sent, those of the first that there was room for. */
    @Override
    public List<EntityMessage> messages() {
        return messages;
    }

    /** For each message: an {@code int32} length, its key or null for that of the last, and its value. */
    static final class Format extends Serializer<Batch> {
        /** No message is added past this, so that a batch seldom meets a limit that its messages would not. */
        private static final int FULL_BYTES = 8 << 10;

        @Override
        @SuppressWarnings("ReferenceEquality") // a miss only repeats the key
        public void write(Kryo kryo, Output out, Batch batch) {
            int full = out.position() + FULL_BYTES;
            int count = 0;
            for (String last = null; count < batch.messages.size() && out.position() < full; count++) {
                EntityMessage each = batch.messages.get(count);
                int start = out.position();
                out.writeInt(0);
                out.writeString(each.key() == last ? null : each.key());
                kryo.writeClassAndObject(out, each.message());
                int end = out.position();
                out.setPosition(start);
                out.writeInt(end - start - Integer.BYTES);
                out.setPosition(end);
                last = each.key();
            }
            batch.messages = batch.messages.subList(0, count);
        }

        @Override
        public Batch read(Kryo kryo, Input in, Class<? extends Batch> type) {
            List<EntityMessage> messages = new ArrayList<>();
            int limit = in.limit();
            for (String key = ""; in.position() < limit; ) {
                int length = in.readInt();
                int end = in.position() + Objects.checkIndex(length, limit - in.position() + 1);
                in.setLimit(end);
                key = Objects.requireNonNullElse(in.readString(), key);
                messages.add(new EntityMessage(key, readOne(kryo, in)));
                in.setLimit(limit);
                in.setPosition(end);
            }
            return new Batch(messages);
        }

        private static Object readOne(Kryo kryo, Input in) {
            try {
                return Objects.requireNonNull(kryo.readClassAndObject(in), "it is null");
            } catch (RuntimeException | LinkageError | AssertionError unfit) {
                return new Unreadable(
                        new IllegalArgumentException("A message for an entity cannot be read: " + unfit, unfit));
            }
        }
    }
}
