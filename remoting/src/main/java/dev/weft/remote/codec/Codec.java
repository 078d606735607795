package dev.weft.remote.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A serializer that works with Weft's own {@link Encoder} and {@link Decoder}. It keeps no state, so all share it. */
public final class Codec<T> extends Serializer<T> {
    /** How deep a message may nest. */
    static final int MAX_DEPTH = 128;

    private final BiConsumer<Encoder, T> writer;
    private final Function<Decoder, ? extends @Nullable T> reader;

    Codec(BiConsumer<Encoder, T> writer, Function<Decoder, ? extends @Nullable T> reader) {
        this.writer = writer;
        this.reader = reader;
    }

    static <T> Codec<T> reading(Function<Decoder, ? extends @Nullable T> reader) {
        return new Codec<>(
                (encoder, value) -> {
                    throw new KryoException("a serializer writes while it reads");
                },
                reader);
    }

    /** A string that is not null. */
    public static String readText(Input in) {
        String text = in.readString();
        if (text == null) {
            throw new KryoException("a text is missing");
        }
        return text;
    }

    @Override
    public void write(Kryo kryo, Output out, T value) {
        Encoder encoder = (Encoder) kryo;
        if (out != encoder.out) {
            throw new KryoException("a serializer must write nested values to the Output that it was given");
        }
        writer.accept(encoder, value);
    }

    @Override
    public @Nullable T read(Kryo kryo, Input in, Class<? extends T> type) {
        return reader.apply((Decoder) kryo);
    }
}
