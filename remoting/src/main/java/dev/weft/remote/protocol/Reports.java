package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.KryoException;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.LogLimit;
import java.lang.System.Logger.Level;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's log. Peers cause its entries, so they are limited in number, and cannot break a line. */
final class Reports {
    private static final int LONGEST = 2_000;

    private final LogLimit limit;
    private final NodeId node;

    Reports(LogLimit limit, NodeId node) {
        this.limit = limit;
        this.node = node;
    }

    void limited(Object kind, Supplier<@Nullable String> message) {
        log(Level.WARNING, kind, message);
    }

    void log(Level level, Object kind, Supplier<@Nullable String> message) {
        limit.log(
                new LogLimit.Topic(Log.REMOTE, level, node, kind),
                () -> "On " + node + ": " + oneLine(String.valueOf(message.get())),
                null);
    }

    static void warn(String message, Throwable thrown) {
        Log.REMOTE.warn(message, thrown);
    }

    static String explain(Throwable thrown) {
        boolean ours = thrown.getClass() == KryoException.class || thrown instanceof Violation;
        String text = ours ? String.valueOf(thrown.getMessage()) : thrown.toString();
        return oneLine(text.replace("\nSerialization trace:", ""));
    }

    private static String oneLine(String text) {
        String cut = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
        return cut.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    }
}
