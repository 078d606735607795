package dev.weft.soak;

import dev.weft.channel.QueueCapacityExceededException;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Keeps Weft's log off the console, and reports each entry with an exception that the soak did not ask for. */
final class LogWatch extends Handler implements AutoCloseable {
    private final Logger weft = Logger.getLogger("dev.weft");
    private final Consumer<Throwable> onSurprise;

    LogWatch(Consumer<Throwable> onSurprise) {
        this.onSurprise = onSurprise;
        weft.setUseParentHandlers(false);
        weft.addHandler(this);
    }

    @Override
    public void publish(LogRecord entry) {
        Throwable thrown = entry.getThrown();
        if (thrown != null && !isExpected(thrown, entry)) {
            onSurprise.accept(new AssertionError("Weft logged: " + entry.getMessage(), thrown));
        }
    }

    private static boolean isExpected(Throwable thrown, LogRecord entry) {
        return Mishap.isPlanned(thrown)
                || thrown.getClass() == Throwable.class // only shows where a fiber held its carrier
                || thrown instanceof QueueCapacityExceededException
                || (thrown instanceof IOException && entry.getLoggerName().equals("dev.weft.remote"));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        weft.removeHandler(this);
    }
}
