package dev.weft.integration.weaving;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Strand;
import dev.weft.testing.Schedulers;
import java.lang.ref.WeakReference;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A fiber keeps a value only while a frame of it can still use the value. */
class ReachabilityTest {
    private static final long FOR_EVER = 3_600_000;

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    private final Scheduler scheduler = schedulers.withCarriers(1);
    private volatile WeakReference<Object> watched;

    @AfterEach
    void framesWereSaved() {
        assertThat(scheduler.pinCount()).isZero();
    }

    @Test
    void aSuspendedFrameKeepsWhatItWillUseAndAFinishedOneDoesNot() throws Exception {
        Fiber<Integer> fiber = startWaiting(() -> holdAcrossAPark(5));
        System.gc();
        assertThat(watched.get()).isNotNull();

        fiber.unpark();
        fiber.join();

        awaitCollected();
        assertThat(fiber.get()).isEqualTo(6);
    }

    @Test
    void aResumedFrameLeavesNothingForAShallowerWaitToKeep() {
        Fiber<Integer> fiber = startWaiting(() -> {
            int result = holdAcrossAPark(5);
            Strand.sleep(FOR_EVER);
            return result;
        });

        fiber.unpark();

        awaitCollected();
        assertThat(fiber.isAlive()).isTrue();
    }

    @Test
    void aFrameThatAnExceptionEndedKeepsNothing() {
        Fiber<Integer> fiber = startWaiting(() -> {
            Object value = watch();
            Strand.sleep(FOR_EVER);
            return value.hashCode();
        });

        fiber.interrupt();

        awaitCollected();
        assertThatThrownBy(fiber::get).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void aSuspendedFrameDropsWhatItWillNotUseAgain() {
        Fiber<Integer> fiber = startWaiting(() -> {
            Object value = watch();
            int hash = value.hashCode();
            Strand.park();
            return hash;
        });

        awaitCollected();
        assertThat(fiber.isAlive()).isTrue();
    }

    private int holdAcrossAPark(int depth) {
        if (depth > 0) {
            return 1 + holdAcrossAPark(depth - 1);
        }
        Object value = watch();
        Strand.park();
        return watched.refersTo(value) ? 1 : 0;
    }

    private Object watch() {
        Object value = new Object();
        watched = new WeakReference<>(value);
        return value;
    }

    private Fiber<Integer> startWaiting(Callable<Integer> body) {
        Fiber<Integer> fiber = Fiber.start(scheduler, "holder", body);
        schedulers.awaitWaiting(fiber);
        return fiber;
    }

    private void awaitCollected() {
        eventually().until(() -> {
            System.gc();
            return watched.refersTo(null);
        });
    }
}
