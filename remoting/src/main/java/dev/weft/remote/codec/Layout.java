package dev.weft.remote.codec;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.List;

/**
 * How a node writes one of its registered types. Its peer reads by this, and matches every name to its own classes.
 *
 * @param parts the components in the order of writing, or the constants in the order of their ordinals
 */
public record Layout(String name, Form form, List<String> parts) {
    /** The ordinals are part of the protocol. */
    public enum Form {
        COMPOSITE,
        ENUM,
        ARRAY,
        CUSTOM
    }

    @SuppressWarnings("EnumOrdinal")
    public static void writeAll(Output out, List<Layout> layouts) {
        out.writeVarInt(layouts.size(), true);
        for (Layout layout : layouts) {
            out.writeString(layout.name);
            out.writeByte(layout.form.ordinal());
            out.writeVarInt(layout.parts.size(), true);
            layout.parts.forEach(out::writeString);
        }
    }

    public static List<Layout> readAll(Input in) {
        List<Layout> layouts = new ArrayList<>();
        int names = 0;
        for (int left = in.readVarInt(true); left > 0; left--) {
            String name = Codec.readText(in);
            Form form = Form.values()[in.readByte()];
            List<String> parts = new ArrayList<>();
            for (int i = in.readVarInt(true); i > 0 && names + parts.size() <= Types.MAX_NAMES; i--) {
                parts.add(Codec.readText(in));
            }
            if ((names += 1 + parts.size()) > Types.MAX_NAMES) {
                throw new KryoException("the table of types has more than " + Types.MAX_NAMES + " names");
            }
            layouts.add(new Layout(name, form, List.copyOf(parts)));
        }
        return layouts;
    }
}
