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

    @SuppressWarnings("serial")
    static final class OwnLock extends ReentrantLock {
        @Override
        public void lock() {
            super.lock();
            Probe.pause();
        }
    }

    @SuppressWarnings("serial")
    static final class OwnUnlock extends ReentrantLock {
        int releases;

        @Override
        public void unlock() {
            releases++;
            super.unlock();
        }
    }

    @SuppressWarnings("serial")
    static final class UnlockByHelper extends ReentrantLock {
        @Override
        public void unlock() {
            release();
        }

        private void release() {
            super.unlock();
        }
    }

    @Test
    void anOverriddenLockCountsOnceAndAWaitInsideItPins() throws Exception {
        Probe.Run<String> run = Probe.run(() -> {
            lockAndUnlock(new OwnLock());
            return later("free");
        });

        assertThat(run.pins()).singleElement().asString().contains("OwnLock.lock(", "a Lock's own");
        assertThat(run.suspensions()).hasSize(1);
    }

    @Test
    void anOverriddenUnlockDoesNotReleaseAnOuterLock() throws Exception {
        Lock outer = new ReentrantLock();

        Probe.Run<String> run = Probe.run(() -> {
            outer.lock();
            try {
                lockAndUnlock(new OwnUnlock());
                lockAndUnlock(new UnlockByHelper());
                Probe.pause();
            } finally {
                outer.unlock();
            }
            return later("free");
        });

        assertThat(run.pins()).hasSize(1);
        assertThat(run.suspensions()).hasSize(1);
    }

    @SuppressWarnings("LockNotBeforeTry") // Nothing runs in between.
    private static void lockAndUnlock(Lock lock) {
        lock.lock();
        lock.unlock();
    }
}
