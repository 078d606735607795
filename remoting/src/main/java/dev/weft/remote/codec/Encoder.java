package dev.weft.remote.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes values of a node's registered types, for one strand at a time. One that has thrown must not be used again. */
public final class Encoder extends Kryo {
    /** Writes what has a meaning only on a connection. */
    public interface Context {
        /** Writes a ref that is declared to take messages of the given type. */
        void writeRef(Output out, ActorRef<?> ref, Class<?> accepts);

        void writeReplyTo(Output out, ReplyTo<?> slot);
    }

    private static final int FIRST_BYTES = 512;
    private static final int ALWAYS_KEPT_BYTES = 4 << 10;
    private static final int MOST_KEPT_BYTES = 512 << 10;

    public final Output out;

    final Types types;

    /** What the ref that is being written is declared to take. */
    Class<?> accepts = Object.class;

    private @Nullable Context context;

    public Encoder(Types types, int maxBytes) {
        this.types = types;
        out = new Output(FIRST_BYTES, maxBytes);
        setMaxDepth(2 * Codec.MAX_DEPTH); // for users' serializers that write no classes
    }

    public void encode(@Nullable Object value, Context on) {
        context = on;
        write(value);
        context = null;
    }

    /** Gives up a grown buffer, and all that is in it, unless more frames of this size would make good use of it. */
    public void trimFor(int frameBytes) {
        int capacity = out.getBuffer().length;
        if (capacity > MOST_KEPT_BYTES || (capacity > ALWAYS_KEPT_BYTES && capacity / 4 > frameBytes)) {
            out.setBuffer(new byte[FIRST_BYTES], out.getMaxCapacity());
        }
    }

    Context context() {
        return Objects.requireNonNull(context);
    }

    void write(@Nullable Object value) {
        writeClassAndObject(out, value);
    }

    void writeAll(@Nullable Object[] values) {
        out.writeVarInt(values.length, true);
        for (Object value : values) {
            write(value);
        }
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature
    public @Nullable Registration writeClass(Output output, @Nullable Class type) {
        if (getDepth() > Codec.MAX_DEPTH) {
            throw new KryoException("it has a cycle, or nests deeper than the limit of " + Codec.MAX_DEPTH);
        }
        Registration registration = type == null ? null : types.registrationOf(type);
        output.writeVarInt(registration == null ? 0 : registration.getId(), true);
        return registration;
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Registration getRegistration(Class type) {
        return types.registrationOf(type);
    }
}
