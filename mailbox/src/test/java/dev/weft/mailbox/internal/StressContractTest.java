package dev.weft.mailbox.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Senders of every kind against a consumer that parks, skips and, in one test, closes. Each choice is seeded. */
class StressContractTest extends MailboxFixture {
    private static final int SENDERS = 4;
    private static final int STEPS = 1_500;
    private static final List<StrandKind> KINDS = List.of(StrandKind.values());

    private final Queue<Object> refused = new ConcurrentLinkedQueue<>();
    private final Queue<Object> sent = new ConcurrentLinkedQueue<>();
    private final List<Object> received = new ArrayList<>();
    private final Mark end = new Mark();

    private sealed interface Numbered {
        int sender();

        int step();
    }

    private record Message(int sender, int step) implements Numbered {}

    private static final class Flag extends Signal implements Numbered {
        private final Message id;

        Flag(Message id) {
            this.id = id;
        }

        @Override
        public int sender() {
            return id.sender();
        }

        @Override
        public int step() {
            return id.step();
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void everyItemIsReceivedInOrderDiscardedOrRefusedExactlyOnce(MailboxConfig config) throws Exception {
        run(config, false);

        assertThat(outcomes()).isEqualTo(eachOnce(sent.stream()));
        assertThat(ledger.lost()).noneMatch(Signal.class::isInstance);
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("all")
    void closingAndReopeningLosesAndDoublesNoMessage(MailboxConfig config) throws Exception {
        run(config, true);

        Map<Object, Integer> outcomes = outcomes();
        outcomes.keySet().removeIf(Signal.class::isInstance);
        assertThat(outcomes).isEqualTo(eachOnce(sent.stream().filter(Message.class::isInstance)));
        assertEmptyWithExactRoom();
    }

    private void run(MailboxConfig config, boolean closes) throws Exception {
        long seed = config.toString().hashCode();
        CountDownLatch sending = new CountDownLatch(SENDERS);
        mailbox = new Mailbox(ledger);
        StrandKind consumerKind = KINDS.get(Math.floorMod(seed + (closes ? 1 : 0), KINDS.size()));
        Fiber<Void> consumer = consumerKind.start(scheduler, () -> {
            mailbox.attach(
                    Task.current(),
                    config.withBackoffTime(Duration.ofNanos(50_000)).withMaxDeferred(3));
            return consume(new Random(seed), closes ? sending : new CountDownLatch(0));
        });
        schedulers.awaitWaiting(consumer);
        List<Fiber<Void>> senders = new ArrayList<>();
        for (int i = 0; i < SENDERS; i++) {
            int sender = i;
            senders.add(KINDS.get(i % KINDS.size()).start(scheduler, () -> {
                Random random = new Random(seed + sender + 1);
                for (int step = 0; step < STEPS; step++) {
                    send(new Message(sender, step), random);
                }
                sending.countDown();
                return null;
            }));
        }
        for (Fiber<Void> sender : senders) {
            sender.join();
        }
        synchronized (end) {
            mailbox.signal(end);
        }
        consumer.join();
        assertThat(drain()).isEmpty();
        assertEachSendersOrder();
    }

    private void send(Message message, Random random) throws InterruptedException {
        int choice = random.nextInt(10);
        Object item = choice == 0 ? new Flag(message) : message;
        sent.add(item);
        boolean taken = true;
        try {
            switch (choice) {
                case 0 -> mailbox.signal((Flag) item);
                case 1, 2 -> Overflow.post(mailbox, message);
                case 3, 4 -> taken = Overflow.trySend(mailbox, message);
                case 5, 6 ->
                    taken = Overflow.send(mailbox, message, 0, Task.current().deadlineIn(random.nextInt(20_000)));
                default -> taken = Overflow.send(mailbox, message, 0, Task.NEVER);
            }
        } catch (QueueCapacityExceededException backedOff) {
            taken = false;
        }
        if (!taken) {
            refused.add(message);
        }
        Strand.yieldNow();
    }

    /** Closes now and then while the latch is shut, and so never once the end has been signalled. */
    private Void consume(Random random, CountDownLatch mayClose) {
        Task self = Task.current();
        while (true) {
            self.checkKilled();
            if (random.nextInt(50) == 0) {
                closeAndReopen(mayClose);
            }
            if (random.nextInt(4) == 0) {
                Candidate candidate = mailbox.examineAfter(null);
                if (candidate != null) {
                    mailbox.skip(candidate, candidate.item());
                }
            }
            Object item = mailbox.poll();
            if (item == end) {
                return null;
            } else if (item == null) {
                self.park(mailbox);
            } else {
                received.add(item);
            }
        }
    }

    private void closeAndReopen(CountDownLatch mayClose) {
        synchronized (end) {
            if (mayClose.getCount() > 0) {
                mailbox.close();
                mailbox.reopen();
                mailbox.attach(Task.current(), mailbox.config());
            }
        }
    }

    private void assertEachSendersOrder() {
        for (int i = 0; i < SENDERS; i++) {
            int sender = i;
            assertThat(received.stream()
                            .map(Numbered.class::cast)
                            .filter(item -> item.sender() == sender)
                            .map(Numbered::step)
                            .toList())
                    .isSorted();
        }
    }

    private Map<Object, Integer> outcomes() {
        Map<Object, Integer> counts = new HashMap<>();
        Stream.of(received, ledger.lost(), refused)
                .forEach(items -> items.forEach(item -> counts.merge(item, 1, Integer::sum)));
        return counts;
    }

    private static Map<Object, Integer> eachOnce(Stream<Object> items) {
        Map<Object, Integer> counts = new HashMap<>();
        items.forEach(item -> counts.put(item, 1));
        return counts;
    }
}
