package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test class that leaks a Netty buffer. It leaks one itself at the end, to know that the detector has looked. */
final class BufferLeaks implements BeforeAllCallback, AfterAllCallback {
    private final Logger detector = Logger.getLogger(ResourceLeakDetector.class.getName());
    private final List<String> reports = new CopyOnWriteArrayList<>();

    @Override
    public void beforeAll(ExtensionContext context) {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        detector.setFilter(record -> record.getMessage().startsWith("LEAK") && !reports.add(record.getMessage()));
    }

    @Override
    public void afterAll(ExtensionContext context) {
        String canary = "canary " + context.getUniqueId() + System.nanoTime();
        ByteBufAllocator.DEFAULT.directBuffer().touch(canary);
        Awaitility.await().pollInSameThread().atMost(RemoteSuite.LONG).until(() -> {
            System.gc();
            ByteBufAllocator.DEFAULT.directBuffer().release();
            return reports.stream().anyMatch(report -> report.contains(canary));
        });
        assertThat(reports).hasSize(1);
    }
}
