package dev.weft.fiber.internal;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ResourceBundle;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Weft's loggers. A logging back end that throws cannot break the protocol that was reporting to it. They are
 * {@link Logger}s themselves, so that a back end which shows the calling method looks past them. In a simulation
 * the warnings go to the trace instead.
 */
public enum Log implements Logger {
    FIBERS("dev.weft.fiber"),
    AGENTS("dev.weft.agent"),
    RINGS("dev.weft.ring"),
    ACTORS("dev.weft.actor"),
    IO("dev.weft.io"),
    SUPERVISION("dev.weft.supervision"),
    REMOTE("dev.weft.remote"),
    CLUSTER("dev.weft.cluster");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Logger logger;

    Log(String name) {
        logger = System.getLogger(name);
    }

    /** Puts a user's text in quotes, with everything that could forge a line or end the quotation escaped. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                quoted.append('\\').append(c);
            } else if (Character.isISOControl(c) || c == 0x2028 || c == 0x2029) {
                quoted.append(String.format("\\u%04x", (int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }

    public void warn(String message) {
        warn(message, null);
    }

    public void warn(String message, @Nullable Throwable thrown) {
        log(Level.WARNING, () -> message, thrown);
    }

    @Override
    public String getName() {
        return logger.getName();
    }

    @Override
    public boolean isLoggable(Level level) {
        if (Task.current().engine().isSimulated()) {
            return level.getSeverity() >= Level.WARNING.getSeverity();
        }
        try {
            return logger.isLoggable(level);
        } catch (RuntimeException | Error brokenBackEnd) {
            return false;
        }
    }

    @Override
    public void log(Level level, Supplier<String> message, @Nullable Throwable thrown) {
        Engine engine = Task.current().engine();
        if (!engine.isSimulated()) {
            guard(() -> logger.log(level, message, thrown));
        } else if (isLoggable(level)) {
            engine.note(thrown instanceof AssertionError ? Deed.FAILURE : Deed.LOG, message.get(), thrown);
        }
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
        guard(() -> logger.log(level, bundle, message, thrown));
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {
        guard(() -> logger.log(level, bundle, format, parameters));
    }

    private static void guard(Runnable logging) {
        try {
            logging.run();
        } catch (RuntimeException | Error brokenBackEnd) {
            // There is nowhere else to report it.
        }
    }
}
