package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.HashMap;
import java.util.Map;

/** The propagated values of a message, on the wire. */
final class Contexts {
    private Contexts() {}

    static void write(Output out, Map<String, String> context) {
        out.writeVarInt(context.size(), true);
        context.forEach((name, value) -> {
            out.writeString(name);
            out.writeString(value);
        });
    }

    /** A false count runs into the end of the frame, since each entry takes some of it. */
    static Map<String, String> read(Input in) {
        Map<String, String> context = new HashMap<>();
        for (int left = in.readVarInt(true); left > 0; left--) {
            context.put(in.readString(), in.readString());
        }
        return context;
    }
}
