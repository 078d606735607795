package dev.weft.testing;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Collects what Weft logs during a test, and keeps it off the console. */
public final class LogCapture implements BeforeEachCallback, AfterEachCallback {
    private final Logger weft = Logger.getLogger("dev.weft");
    private final List<LogRecord> records = new CopyOnWriteArrayList<>();
    private final Handler handler = new Handler() {
        @Override
        public void publish(LogRecord record) {
            records.add(record);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    @Override
    public void beforeEach(ExtensionContext context) {
        weft.setUseParentHandlers(false);
        weft.addHandler(handler);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        weft.removeHandler(handler);
        weft.setUseParentHandlers(true);
    }

    /** The records so far whose message contains the text. */
    public List<LogRecord> records(String text) {
        return records.stream()
                .filter(record -> record.getMessage().contains(text))
                .toList();
    }

    /** The messages so far that contain the text. */
    public List<String> messages(String text) {
        return records(text).stream().map(LogRecord::getMessage).toList();
    }
}
