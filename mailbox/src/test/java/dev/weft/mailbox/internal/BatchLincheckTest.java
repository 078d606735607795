package dev.weft.mailbox.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.mailbox.internal.MessageQueue.Added;
import dev.weft.testing.Races;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Those who begin or join a {@link Batch}, against its end and against each other. */
class BatchLincheckTest {
    @ParameterizedTest
    @Timeout(300)
    @ValueSource(classes = {SendAgainstRunningEmpty.class, SendAgainstSignal.class, BeginAgainstDraining.class})
    void holdsInEveryInterleaving(Class<?> race) {
        Races.exploreTwoSteps(race);
    }

    /** Begins with an open batch that holds "last". */
    public abstract static class Race {
        final LinkedQueue queue = new LinkedQueue();
        final List<Object> received = new ArrayList<>();
        Added added;

        Race() {
            for (int i = 0; i <= LinkedQueue.BACKLOG_FOR_BATCH + 1; i++) {
                queue.offer(i);
            }
            queue.offer("last");
            while (queue.size() > 1) {
                queue.poll();
            }
        }

        abstract void other();

        @Operation(nonParallelGroup = "sender")
        public void send() {
            added = queue.offer("first");
            queue.offer("second");
        }

        @Operation(nonParallelGroup = "other")
        public void runOther() {
            other();
        }

        void drain() {
            for (Object item; (item = queue.poll()) != null; ) {
                received.add(item);
            }
            assertEquals(0, queue.size());
        }
    }

    public static final class SendAgainstRunningEmpty extends Race {
        private boolean wentIdle;

        @Override
        void other() {
            received.add(queue.poll());
            wentIdle = !queue.hasItems();
        }

        @Validate
        public void keepsOrderAndWakes() {
            assertTrue(!wentIdle || added == Added.FIRST);
            assertEquals(2, queue.size());
            drain();
            assertEquals(List.of("last", "first", "second"), received);
        }
    }

    public static final class SendAgainstSignal extends Race {
        private final Signal signal = new Signal() {};

        @Override
        void other() {
            queue.add(signal);
            queue.offer("behind");
        }

        @Validate
        public void keepsEachOrderAndTheCount() {
            assertEquals(4, queue.size());
            drain();
            assertTrue(received.indexOf(signal) < received.indexOf("behind"));
            assertTrue(received.removeAll(List.of(signal, "behind")));
            assertEquals(List.of("last", "first", "second"), received);
        }
    }

    /** Begins with so many messages that the next one begins a batch, unless the consumer is quicker. */
    public static final class BeginAgainstDraining {
        private final LinkedQueue queue = new LinkedQueue();
        private final List<Object> received = new ArrayList<>();
        private boolean wentIdle;
        private boolean woke;

        public BeginAgainstDraining() {
            for (int i = 0; i <= LinkedQueue.BACKLOG_FOR_BATCH; i++) {
                queue.offer(i);
            }
        }

        @Operation(nonParallelGroup = "sender")
        public void send() {
            woke = queue.offer(LinkedQueue.BACKLOG_FOR_BATCH + 1) == Added.FIRST;
            woke |= queue.offer(LinkedQueue.BACKLOG_FOR_BATCH + 2) == Added.FIRST;
        }

        @Operation(nonParallelGroup = "consumer")
        public void drain() {
            for (Object item; (item = queue.poll()) != null; ) {
                received.add(item);
            }
            wentIdle = !queue.hasItems();
        }

        @Validate
        public void keepsOrderAndWakes() {
            assertTrue(!wentIdle || !queue.hasItems() || woke);
            assertEquals(LinkedQueue.BACKLOG_FOR_BATCH + 3, received.size() + queue.size());
            drain();
            assertEquals(
                    IntStream.range(0, LinkedQueue.BACKLOG_FOR_BATCH + 3)
                            .boxed()
                            .toList(),
                    received);
        }
    }
}
