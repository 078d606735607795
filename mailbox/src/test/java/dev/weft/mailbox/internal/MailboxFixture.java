package dev.weft.mailbox.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Alerts;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.ManualTask;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.testing.LogCapture;
import dev.weft.testing.Schedulers;
import dev.weft.testing.StrandKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The configurations of the contract, and a mailbox that the test's own thread polls. Messages are numbers. */
abstract class MailboxFixture {
    @RegisterExtension
    final LogCapture log = new LogCapture();

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    final Scheduler scheduler = schedulers.withCarriers(2);
    final Ledger ledger = new Ledger();
    Mailbox mailbox;

    static final class Mark extends Signal {}

    static Stream<MailboxConfig> under(OverflowPolicy... policies) {
        return Stream.of(policies)
                .flatMap(policy -> Stream.of(1, 2, 7)
                        .flatMap(size -> Stream.of(new MailboxConfig(size, policy), MailboxConfig.ring(size, policy))));
    }

    static Stream<MailboxConfig> bounded() {
        return under(OverflowPolicy.values());
    }

    static Stream<MailboxConfig> all() {
        return Stream.concat(
                bounded(), Stream.of(MailboxConfig.unbounded(), new MailboxConfig(-1, OverflowPolicy.DISPLACE)));
    }

    static Stream<MailboxConfig> blocking() {
        return under(OverflowPolicy.BLOCK);
    }

    static Stream<MailboxConfig> backingOff() {
        return under(OverflowPolicy.BACKOFF);
    }

    static Stream<MailboxConfig> waiting() {
        return under(OverflowPolicy.BLOCK, OverflowPolicy.BACKOFF);
    }

    static Stream<MailboxConfig> refusing() {
        return under(OverflowPolicy.DROP, OverflowPolicy.THROW);
    }

    static Stream<MailboxConfig> displacing() {
        return under(OverflowPolicy.DISPLACE);
    }

    /** How many messages a test puts in to fill the mailbox. */
    static int room(MailboxConfig config) {
        return config.size() < 0 ? 20 : config.size();
    }

    /** The numbers from the first up to the second, followed by other items. */
    static List<Object> numbers(int from, int to, Object... after) {
        return Stream.concat(IntStream.range(from, to).boxed(), Stream.of(after))
                .toList();
    }

    /** A consumer that never runs. */
    static Task absentConsumer() {
        return new ManualTask() {
            @Override
            protected Blocker turn() {
                return null;
            }
        };
    }

    void open(MailboxConfig config) {
        mailbox = new Mailbox(ledger, config, absentConsumer());
    }

    /** Whether the consumer has been told of an overflow since this was last asked. */
    boolean takeOverflow() {
        return mailbox.consumer.lower(Alerts.OVERFLOWED);
    }

    /** Gives the number of messages, which count from zero. */
    int openFull(MailboxConfig config) {
        open(config);
        return fill();
    }

    int fill() {
        int room = room(mailbox.config());
        for (int i = 0; i < room; i++) {
            assertThat(mailbox.offer(i)).isEqualTo(Offer.ACCEPTED);
        }
        return room;
    }

    List<Object> drain() {
        return drain(mailbox);
    }

    static List<Object> drain(Mailbox from) {
        List<Object> items = new ArrayList<>();
        for (Object item = from.poll(); item != null; item = from.poll()) {
            items.add(item);
        }
        return items;
    }

    /** No room has leaked, and none was given back twice. */
    void assertEmptyWithExactRoom() {
        assertThat(mailbox.isReady()).isFalse();
        int room = fill();
        if (mailbox.config().size() > 0) {
            assertThat(mailbox.offer(room)).isEqualTo(Offer.FULL);
        }
        assertThat(drain()).isEqualTo(numbers(0, room));
    }

    Fiber<Boolean> startWaitingSender(StrandKind kind, Object message) {
        Fiber<Boolean> sender = kind.start(scheduler, () -> Overflow.send(mailbox, message, 0, Task.NEVER));
        schedulers.awaitWaiting(sender);
        return sender;
    }
}
