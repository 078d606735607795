package dev.weft.remote.codec;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.remote.RemoteException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends an exception as text: its class's name, its message, its frames, its cause and what it suppressed. What is past
 * the limits is left out, so that an exit notice always fits in a frame.
 */
public final class Throwables {
    private static final int MAX_THROWABLES = 32;
    private static final int MAX_FRAMES = 64;
    private static final int MAX_MESSAGE = 4096;
    private static final int MAX_NAME = 200;

    private Throwables() {}

    public static void write(Output out, Throwable thrown, boolean withFrames) {
        Set<Throwable> written = Collections.newSetFromMap(new IdentityHashMap<>());
        written.add(thrown);
        write(out, thrown, withFrames ? MAX_FRAMES : 0, written);
    }

    private static void write(Output out, Throwable thrown, int maxFrames, Set<Throwable> written) {
        RemoteException relayed = thrown instanceof RemoteException remote ? remote : null;
        out.writeString(
                cut(relayed != null ? relayed.className() : thrown.getClass().getName(), MAX_MESSAGE));
        out.writeString(cut(messageOf(thrown), MAX_MESSAGE));
        StackTraceElement[] frames = thrown.getStackTrace();
        out.writeVarInt(Math.min(frames.length, maxFrames), true);
        for (int i = 0; i < Math.min(frames.length, maxFrames); i++) {
            out.writeString(cut(frames[i].getClassName(), MAX_NAME));
            out.writeString(cut(frames[i].getMethodName(), MAX_NAME));
            out.writeString(cut(frames[i].getFileName(), MAX_NAME));
            out.writeVarInt(frames[i].getLineNumber(), false);
        }
        if (!tryWriteNested(out, thrown.getCause(), maxFrames, written)) {
            out.writeBoolean(false);
        }
        for (Throwable suppressed : thrown.getSuppressed()) {
            tryWriteNested(out, suppressed, maxFrames, written);
        }
        out.writeBoolean(false);
    }

    private static boolean tryWriteNested(
            Output out, @Nullable Throwable nested, int maxFrames, Set<Throwable> written) {
        if (nested == null || written.size() == MAX_THROWABLES || !written.add(nested)) {
            return false;
        }
        out.writeBoolean(true);
        write(out, nested, maxFrames, written);
        return true;
    }

    private static @Nullable String messageOf(Throwable thrown) {
        try {
            return thrown.getMessage();
        } catch (RuntimeException broken) {
            return "(getMessage threw " + broken.getClass().getName() + ")";
        }
    }

    private static @Nullable String cut(@Nullable String text, int limit) {
        return text == null || text.length() <= limit ? text : text.substring(0, limit - 3) + "...";
    }

    public static RemoteException read(Input in) {
        return read(in, new int[] {MAX_THROWABLES});
    }

    private static RemoteException read(Input in, int[] left) {
        String className = Codec.readText(in);
        String message = in.readString();
        int count = in.readVarInt(true);
        if (--left[0] < 0 || count > MAX_FRAMES) {
            throw new KryoException("an exception has more causes or frames than the protocol allows");
        }
        List<StackTraceElement> frames = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            frames.add(new StackTraceElement(
                    Codec.readText(in), Codec.readText(in), in.readString(), in.readVarInt(false)));
        }
        RemoteException thrown =
                new RemoteException(className, message, frames, in.readBoolean() ? read(in, left) : null);
        while (in.readBoolean()) {
            thrown.addSuppressed(read(in, left));
        }
        return thrown;
    }
}
