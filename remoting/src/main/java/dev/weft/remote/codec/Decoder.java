package dev.weft.remote.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads what one peer writes. It makes only registered classes, and never looks a class up by a name.
 *
 * <p>Every element takes a byte at least, so all the lengths that one message declares must together fit in its size.
 * That keeps memory in step with the message, however the lengths nest.
 */
public final class Decoder extends Kryo {
    /** Reads what has a meaning only on a connection. */
    public interface Context {
        ActorRef<?> readRef(Input in);

        ReplyTo<?> readReplyTo(Input in);
    }

    final Input in;
    final Context context;

    /** While it is set, values are passed over: nothing is made, so nothing has to be known. */
    boolean skipping;

    private final Types types;
    private final Registration[] byId;
    private final Map<Class<?>, Registration> byClass = new HashMap<>();
    private int elementsLeft;

    public Decoder(Types types, List<Layout> theirs, Input in, Context context) {
        this.types = types;
        this.in = in;
        this.context = context;
        byId = new Registration[theirs.size()];
        for (int i = 0; i < byId.length; i++) {
            byId[i] = types.readerFor(theirs.get(i), Types.FIRST_ID + i);
            byClass.put(byId[i].getType(), byId[i]);
        }
        setMaxDepth(2 * Codec.MAX_DEPTH);
    }

    /** Reads the rest of the input as one value. */
    public @Nullable Object decode() {
        reset(); // the last may have failed
        skipping = false;
        elementsLeft = in.limit() - in.position();
        Object value = read();
        if (in.position() != in.limit()) {
            throw new KryoException((in.limit() - in.position()) + " bytes follow the end of the value");
        }
        return value;
    }

    @Nullable
    Object read() {
        return readClassAndObject(in);
    }

    void skip() {
        boolean before = skipping;
        skipping = true;
        try {
            read();
        } finally {
            skipping = before; // a serializer may go on after a failure
        }
    }

    @Nullable
    Object[] readAll() {
        int length = in.readVarInt(true);
        if (length < 0 || (elementsLeft -= length) < 0) {
            throw new KryoException(
                    "it declares " + Integer.toUnsignedString(length) + " elements, which it cannot hold");
        }
        @Nullable Object[] values = new Object[length];
        for (int i = 0; i < length; i++) {
            values[i] = read();
        }
        return values;
    }

    @Override
    public @Nullable Registration readClass(Input input) {
        if (getDepth() > Codec.MAX_DEPTH) {
            throw new KryoException("it nests deeper than the limit of " + Codec.MAX_DEPTH);
        }
        int id = input.readVarInt(true);
        if (id < Types.FIRST_ID) {
            return id == 0 ? null : Builtins.withId(id);
        }
        if (id - Types.FIRST_ID >= byId.length) {
            throw new KryoException("its sender has declared no type " + id);
        }
        return byId[id - Types.FIRST_ID];
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature
    public Registration getRegistration(Class type) {
        Registration theirs = byClass.get(type);
        return theirs != null ? theirs : types.registrationOf(type);
    }
}
