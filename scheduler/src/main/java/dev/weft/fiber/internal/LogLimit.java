package dev.weft.fiber.internal;

import dev.weft.fiber.Scheduler;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a crash loop from flooding the log. The first entry of a kind from a place opens a window, in which a few more
 * are written. The rest are counted, and make one entry when the window or its owner closes.
 */
public final class LogLimit {
    public static final int ENTRIES = 20;
    private static final long WINDOW_NANOS = TimeUnit.MINUTES.toNanos(1);

    public record Topic(Log log, Level level, Object place, Object kind) {}

    private static final class Window {
        final Scheduler.Timer end;
        long entries;

        /** The last entry that was written. As a supplier it would keep an ended actor, and all of its tree, alive. */
        volatile String sample = "";

        Window(Scheduler.Timer end) {
            this.end = end;
        }
    }

    private final Engine engine;
    private final Map<Topic, Window> windows = new LinkedHashMap<>();

    public LogLimit(Engine engine) {
        this.engine = engine;
    }

    public void log(Topic topic, Supplier<String> message, @Nullable Throwable cause) {
        if (!topic.log.isLoggable(topic.level)) {
            return;
        }
        Window window;
        long entry;
        synchronized (this) {
            window = windows.computeIfAbsent(topic, this::open);
            entry = ++window.entries;
        }
        if (entry < ENTRIES) {
            topic.log.log(topic.level, message, cause);
        } else if (entry == ENTRIES) {
            Supplier<String> last = () -> {
                window.sample = message.get();
                return window.sample + ". For up to a minute, more like this are only counted";
            };
            topic.log.log(topic.level, last, cause);
        }
    }

    private Window open(Topic topic) {
        return new Window(engine.startTimer(engine.deadlineIn(WINDOW_NANOS), () -> close(topic)));
    }

    public void closeAll() {
        topics().forEach(this::close);
    }

    private synchronized List<Topic> topics() {
        return List.copyOf(windows.keySet());
    }

    private void close(Topic topic) {
        Window window;
        synchronized (this) {
            window = windows.remove(topic);
        }
        if (window == null) {
            return;
        }
        window.end.cancel();
        if (window.entries > ENTRIES) {
            topic.log.log(
                    topic.level,
                    () -> (window.entries - ENTRIES) + " more like this were not logged: " + window.sample,
                    null);
        }
    }
}
