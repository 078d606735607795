package dev.weft.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.testing.LogCapture;
import dev.weft.testing.Schedulers;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A scheduler on which no fiber may pin by accident, and ways to drive channels from the test's thread. */
abstract class ChannelFixture {
    static final Duration SHORT = Duration.ofMillis(2);

    @RegisterExtension
    final LogCapture log = new LogCapture();

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    final Scheduler scheduler = schedulers.withCarriers(2);
    final RuntimeException boom = new IllegalStateException("boom");

    @AfterEach
    void nothingPinned() {
        assertThat(log.messages("is pinned")).isEmpty();
    }

    <V> Fiber<V> start(Callable<V> body) {
        return StrandKind.FIBER.start(scheduler, body);
    }

    /** Returns once the strand waits. */
    <V> Fiber<V> waiting(StrandKind kind, Callable<V> body) {
        Fiber<V> strand = kind.start(scheduler, body);
        schedulers.awaitWaiting(strand);
        return strand;
    }

    <V> Fiber<V> waiting(Callable<V> body) {
        return waiting(StrandKind.FIBER, body);
    }

    static Throwable failureOf(Fiber<?> fiber) {
        Throwable thrown = catchThrowable(fiber::get);
        assertThat(thrown).isInstanceOf(ExecutionException.class);
        return thrown.getCause();
    }

    static <T> boolean sent(SendPort<T> port, T message) throws InterruptedException {
        port.send(message);
        return true;
    }

    /** Receives what is there now. */
    static <T> List<T> drain(ReceivePort<T> port) {
        List<T> received = new ArrayList<>();
        for (T message = port.tryReceive(); message != null; message = port.tryReceive()) {
            received.add(message);
        }
        return received;
    }

    /** Receives until the port ends. */
    static <T> List<T> all(ReceivePort<T> port) throws InterruptedException {
        List<T> received = new ArrayList<>();
        for (T message = port.receive(); message != null; message = port.receive()) {
            received.add(message);
        }
        return received;
    }

    /** An open, unbounded channel that holds the numbers. */
    static Channel<Integer> holding(int... numbers) {
        Channel<Integer> channel = Channels.newChannel(-1);
        for (int number : numbers) {
            channel.trySend(number);
        }
        return channel;
    }

    static Channel<Integer> closedWith(int... numbers) {
        Channel<Integer> channel = holding(numbers);
        channel.close();
        return channel;
    }
}
