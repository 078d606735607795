package dev.weft.channel;

import static dev.weft.channel.Channels.OverflowPolicy.BLOCK;
import static dev.weft.channel.Channels.OverflowPolicy.DISPLACE;
import static dev.weft.channel.Channels.OverflowPolicy.DROP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Kind.Element;
import dev.weft.channel.Kind.Numbers;
import dev.weft.fiber.Fiber;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fibers and threads race with timeouts and a close. Each message that was sent arrives once and in order, or is counted. */
class ChannelStressTest extends ChannelFixture {
    private static final int EACH = Integer.getInteger("weft.stress.messages", 3_000);
    private static final int STRANDS = 3;

    static Stream<Kind> kinds() {
        return Kind.under(BLOCK, DROP, DISPLACE)
                .filter(kind -> kind.config().size() >= 0 || kind.config().policy() == BLOCK)
                .filter(kind -> kind.element() == Element.OBJECT || kind.element() == Element.INT);
    }

    private static StrandKind strand(int index) {
        return index == 1 ? StrandKind.THREAD : StrandKind.FIBER;
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void nothingIsLostOrDoubled(Kind kind) throws Exception {
        Numbers channel = kind.open();
        List<Fiber<List<Integer>>> senders = new ArrayList<>();
        List<Fiber<List<Integer>>> receivers = new ArrayList<>();
        for (int i = 0; i < (kind.config().isSingleProducer() ? 1 : STRANDS); i++) {
            int sender = i;
            senders.add(strand(i).start(scheduler, () -> send(channel, sender)));
        }
        for (int i = 0; i < (kind.config().isSingleConsumer() ? 1 : STRANDS); i++) {
            Random random = new Random(i);
            receivers.add(strand(i + 1).start(scheduler, () -> receive(channel, random)));
        }
        senders.get(0).get();
        channel.channel().close();

        List<Integer> sent = joined(senders);
        List<Integer> received = joined(receivers);
        assertThat(received).doesNotHaveDuplicates();
        assertThat(new HashSet<>(sent).containsAll(received)).isTrue();
        assertThat(received.size() + channel.channel().dropped()).isEqualTo(sent.size());
    }

    private static List<Integer> send(Numbers channel, int sender) throws InterruptedException {
        Random random = new Random(sender);
        List<Integer> sent = new ArrayList<>();
        try {
            for (int number = sender; number < EACH * STRANDS; number += STRANDS) {
                boolean gone = switch (random.nextInt(8)) {
                    case 0 -> channel.trySend(number);
                    case 1 -> channel.send(number, Duration.ofNanos(random.nextInt(20_000)));
                    default -> channel.send(number);
                };
                if (gone) {
                    sent.add(number);
                }
            }
        } catch (ChannelClosedException closed) {
            assertThat(sender).isPositive();
        }
        return sent;
    }

    private static List<Integer> receive(Numbers channel, Random random) throws InterruptedException {
        List<Integer> received = new ArrayList<>();
        int[] latest = {-1, -1, -1};
        while (!channel.channel().isClosed()) {
            Integer number = random.nextInt(8) == 0
                    ? channel.receive(Duration.ofNanos(random.nextInt(20_000)))
                    : channel.receive();
            if (number != null) {
                assertThat(number).isGreaterThan(latest[number % STRANDS]);
                latest[number % STRANDS] = number;
                received.add(number);
            }
        }
        return received;
    }

    /** Each strand offers to send and to receive on the same channels at once, so selects meet selects. */
    @Test
    void selectsThatMeetPerformOneOperationEach() throws Exception {
        List<Channel<Integer>> channels =
                List.of(Channels.newChannel(0), Channels.newChannel(0), Channels.newChannel(1));
        List<Fiber<List<Integer>>> strands = new ArrayList<>();
        for (int i = 0; i < STRANDS + 1; i++) {
            int first = 1 + i * EACH;
            strands.add(strand(i).start(scheduler, () -> trade(channels, first)));
        }

        List<Integer> trades = joined(strands);

        trades.addAll(drain(channels.get(2)));
        List<Integer> sent =
                trades.stream().filter(n -> n < 0).map(n -> -n).sorted().toList();
        assertThat(trades.stream().filter(n -> n > 0).sorted().toList())
                .isNotEmpty()
                .isEqualTo(sent);
    }

    /** Gives what it received, and the negatives of what it sent. */
    private static List<Integer> trade(List<Channel<Integer>> channels, int first) throws InterruptedException {
        List<Integer> trades = new ArrayList<>();
        for (int i = first; i < first + EACH; i++) {
            int number = i;
            List<Select.Case<Integer>> cases = new ArrayList<>();
            for (Channel<Integer> channel : channels.subList(0, i % 16 == 0 ? 3 : 2)) {
                cases.add(Select.send(channel, number, () -> -number));
                cases.add(Select.receive(Channels.map(channel, n -> n), n -> n));
            }
            cases.add(Select.timeout(Duration.ofNanos(50_000), () -> 0));
            trades.add(Select.fair(cases));
        }
        return trades;
    }

    @Test
    void tickersSeeOrCountEveryMessage() throws Exception {
        Channel<Integer> channel = Channels.newChannel(2, DISPLACE);
        List<Fiber<Long>> readers = new ArrayList<>();
        for (int i = 0; i < STRANDS; i++) {
            TickerPort<Integer> ticker = Channels.newTickerConsumerFor(channel);
            readers.add(strand(i).start(scheduler, () -> {
                long seen = 0;
                for (Integer number = ticker.receive(); number != null; number = ticker.receive()) {
                    assertThat(seen++ + ticker.missed()).isEqualTo(number.longValue());
                }
                return seen + ticker.missed();
            }));
        }

        for (int i = 0; i < 10 * EACH; i++) {
            channel.send(i);
        }
        channel.close();

        for (Fiber<Long> reader : readers) {
            assertThat(reader.get()).isEqualTo(10L * EACH);
        }
    }

    private static List<Integer> joined(List<Fiber<List<Integer>>> strands) throws Exception {
        List<Integer> all = new ArrayList<>();
        for (Fiber<List<Integer>> strand : strands) {
            all.addAll(strand.get());
        }
        return all;
    }
}
