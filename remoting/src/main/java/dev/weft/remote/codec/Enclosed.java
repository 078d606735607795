package dev.weft.remote.codec;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;

/** Puts a length before what a user's serializer writes, so that it can be passed over, and cannot read too far. */
final class Enclosed {
    private Enclosed() {}

    @SuppressWarnings("unchecked")
    static Codec<Object> codec(Class<?> type, Serializer<?> users) {
        Serializer<Object> serializer = (Serializer<Object>) users;
        return new Codec<>(
                (to, value) -> {
                    int start = to.out.position();
                    to.out.writeInt(0);
                    serializer.write(to, to.out, value);
                    int end = to.out.position();
                    to.out.setPosition(start);
                    to.out.writeInt(end - start - Integer.BYTES);
                    to.out.setPosition(end);
                },
                from -> {
                    if (from.skipping) {
                        skip(from.in);
                        return null;
                    }
                    int end = readEnd(from.in);
                    int limit = from.in.limit();
                    from.in.setLimit(end);
                    Object value = serializer.read(from, from.in, type);
                    from.in.setLimit(limit);
                    from.in.setPosition(end);
                    return value;
                });
    }

    static void skip(Input in) {
        in.setPosition(readEnd(in));
    }

    private static int readEnd(Input in) {
        int length = in.readInt();
        if (length < 0 || length > in.limit() - in.position()) {
            throw new KryoException("it declares a value of " + length + " bytes, which it cannot hold");
        }
        return in.position() + length;
    }
}
