package dev.weft.integration.weaving;

import static dev.weft.integration.weaving.Probe.later;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.Fiber;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

/** A fiber stays on its thread for just as long as it holds a lock, or has asked to. */
class LocksTest {
    @Test
    void releasingAnUncountedLockDoesNotEndAChosenPin() throws Exception {
        Lock lock = new ReentrantLock();

        Probe.Run<String> run = Probe.run(() -> Fiber.pinned(() -> {
            Lock.class.getMethod("lock").invoke(lock);
            lock.unlock();
            return later("done");
        }));

        assertThat(run.suspensions()).isEmpty();
        assertThat(run.pins()).hasSize(1);
    }
}
