package dev.weft.ring;

import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.ring.RingClosedException.Reason;
import dev.weft.ring.internal.Sequence;
import dev.weft.ring.internal.Sequencer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The consumers of a ring as a whole, and how they end. A ring goes one way: open, draining, halted; it may skip the
 * second. While it drains, each consumer stops by itself at the {@linkplain Closure#end() end}, and the last one to do
 * so halts the ring.
 */
final class Graph {
    /** How long closing waits for a handler before it interrupts it, and again before it gives up. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    final String name;
    final Engine engine;
    final Closure closure;
    final ProducerLine producers;

    /** Filled before the first of them starts. */
    final List<RingConsumer> consumers = new ArrayList<>();

    private final Sequencer sequencer;
    private final Sequence[] gates;
    private final Latch halted;

    Graph(String name, Engine engine, Sequencer sequencer, Sequence[] gates) {
        this.name = name;
        this.engine = engine;
        this.sequencer = sequencer;
        this.gates = gates;
        closure = new Closure(describe(name), sequencer);
        producers = new ProducerLine(describe(name), sequencer, closure);
        halted = new Latch("the draining of " + describe(name));
    }

    static String describe(String name) {
        return "ring " + Log.quote(name);
    }

    /** If one consumer cannot start, those before it are halted. One that fails at once leaves the rest unstarted. */
    void start() {
        try {
            for (RingConsumer consumer : consumers) {
                consumer.resume();
            }
        } catch (RuntimeException | Error thrown) {
            if (!(thrown instanceof RingClosedException && halted.isReady())) {
                halt();
                throw thrown;
            }
        }
    }

    boolean isConsumer(Task task) {
        for (int i = 0; i < consumers.size(); i++) { // a producer that waits allocates nothing
            if (consumers.get(i).isDrivenBy(task)) {
                return true;
            }
        }
        return false;
    }

    long backlog() {
        long slowest = Long.MAX_VALUE;
        for (Sequence gate : gates) {
            slowest = Math.min(slowest, gate.get());
        }
        return Math.min(closure.end(), sequencer.claimed()) - slowest; // the end first, since asking may fix it
    }

    boolean shutdown(long nanos) throws InterruptedException {
        Task self = Task.beginEffect();
        long deadline = self.deadlineIn(nanos);
        closure.close(Reason.SHUT_DOWN, "it was shut down", null);
        producers.wakeAll();
        consumers.forEach(RingConsumer::wake);
        checkDrained();
        if (isConsumer(self)) {
            haltAt(self, deadline);
            return false;
        }
        try {
            halted.await(deadline);
        } catch (InterruptedException | Error cutShort) {
            haltAt(self, deadline);
            throw cutShort;
        }
        halt();
        return awaitStops(deadline) && backlog() == 0 && !closure.hasFailed();
    }

    private void haltAt(Task self, long deadline) {
        if (deadline != Task.NEVER && !halted.isReady()) {
            engine.startTimer(engine.deadlineIn(deadline - self.engine().nanoTime()), this::halt);
        }
    }

    /** Follows the closing, and each stop of a consumer. */
    void checkDrained() {
        if (closure.isClosed() && !halted.isReady() && backlog() == 0) {
            halt();
        }
    }

    void halt() {
        closure.close(Reason.HALTED, "it was halted", null);
        halted.open();
        consumers.forEach(RingConsumer::halt);
        producers.wakeAll();
    }

    /** False if the ring had failed already. */
    boolean fail(RingConsumer culprit, Throwable cause) {
        boolean first = closure.close(Reason.FAILED, "its consumer " + Log.quote(culprit.name()) + " failed", cause);
        halt();
        return first;
    }

    void checkNotHalted() {
        if (halted.isReady()) {
            closure.checkOpen();
        }
    }

    void close() {
        Task self = Task.beginEffect();
        halt();
        if (isConsumer(self) || awaitStopsUninterruptibly(self)) {
            return;
        }
        consumers.forEach(RingConsumer::interrupt);
        if (!awaitStopsUninterruptibly(self)) {
            for (RingConsumer consumer : consumers) {
                if (consumer.state() == RingConsumer.State.HALTING) {
                    String why = consumer.isAgent() ? " is not being driven, or is stuck," : " ignores interrupts,";
                    Log.RINGS.warn(consumer + why + " and is still running after the ring was closed");
                }
            }
        }
    }

    private boolean awaitStopsUninterruptibly(Task self) {
        long deadline = self.deadlineIn(GRACE_NANOS);
        return Waits.uninterruptibly(() -> awaitStops(deadline));
    }

    private boolean awaitStops(long deadline) throws InterruptedException {
        for (RingConsumer consumer : consumers) {
            if (!consumer.awaitStop(deadline)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return describe(name);
    }
}
