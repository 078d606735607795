package dev.weft.channel;

import static dev.weft.channel.Channels.filter;
import static dev.weft.channel.Channels.filterSend;
import static dev.weft.channel.Channels.flatMap;
import static dev.weft.channel.Channels.flatMapSend;
import static dev.weft.channel.Channels.map;
import static dev.weft.channel.Channels.mapSend;
import static dev.weft.channel.Channels.merge;
import static dev.weft.channel.Channels.reduce;
import static dev.weft.channel.Channels.reduceSend;
import static dev.weft.channel.Channels.take;
import static dev.weft.channel.Channels.zip;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.Fiber;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformsTest extends ChannelFixture {
    private static <T> T later(T value) throws InterruptedException {
        Fiber.sleep(1);
        return value;
    }

    /** At size 0 each message is handed to a waiting receiver, past the transforms. */
    @ParameterizedTest
    @ValueSource(ints = {0, -1})
    void receivingTransformsComposeAndMayWait(int size) throws Exception {
        Channel<Integer> channel = Channels.newChannel(size);
        ReceivePort<Integer> odd = filter(channel, n -> later(n % 2 == 1));
        ReceivePort<Integer> repeated = flatMap(map(odd, n -> later(n - 1)), n -> later(nCopies(n, n)));
        ReceivePort<Integer> sums = reduce(repeated, (sum, n) -> later(sum + n), 100);
        Fiber<List<Integer>> receiver =
                waiting(() -> all(zip(sums, closedWith(0, 0, 0, 0, 1), (a, b) -> later(a + b))));

        for (int i = 1; i <= 5; i++) {
            channel.send(i);
        }

        assertThat(receiver.get()).containsExactly(102, 104, 108, 112, 117);
        assertThat(sums.tryReceive()).isEqualTo(120);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -1})
    void sendingTransformsComposeAndMayWait(int size) throws Exception {
        Channel<Integer> channel = Channels.newChannel(size);
        SendPort<Integer> sums = reduceSend(channel, (sum, n) -> later(sum + n), 100);
        SendPort<Integer> repeated = flatMapSend(sums, n -> later(nCopies(n, n)));
        SendPort<Integer> odd = filterSend(mapSend(repeated, n -> later(n - 1)), n -> later(n % 2 == 1));

        start(() -> {
            try (odd) {
                for (int i = 1; i <= 5; i++) {
                    odd.send(i);
                }
            }
            return null;
        });

        assertThat(all(channel)).containsExactly(102, 104, 108, 112, 116, 120);
    }

    @Test
    void aMessageThatIsNotSentLeavesTheRunningResult() throws Exception {
        Channel<Integer> channel = Channels.newChannel(1);
        SendPort<Integer> sums = reduceSend(channel, Integer::sum, 0);

        assertThat(sums.trySend(1)).isTrue();
        assertThat(sums.trySend(10)).isFalse();
        assertThat(sums.send(20, SHORT)).isFalse();
        assertThat(channel.receive()).isEqualTo(1);
        sums.send(2);

        assertThat(channel.receive()).isEqualTo(3);
    }

    @Test
    void takeEndsEarlyAndLeavesTheRest() throws Exception {
        Channel<Integer> channel = holding(1, 2, 3);
        ReceivePort<Integer> two = take(channel, 2);

        assertThat(all(two)).containsExactly(1, 2);

        assertThat(two.isClosed()).isTrue();
        assertThat(drain(channel)).containsExactly(3);
    }

    @Test
    void flatMapGivesAllThatItMadeBeforeItEnds() {
        ReceivePort<Integer> twice = flatMap(closedWith(7), n -> List.of(n, n));

        assertThat(twice.tryReceive()).isEqualTo(7);

        assertThat(twice.isClosed()).isFalse();
        assertThat(drain(twice)).containsExactly(7);
        assertThat(twice.isClosed()).isTrue();
    }

    @Test
    void zipKeepsHalfAPairOverATimeoutAndEndsWithEitherPort() throws Exception {
        Channel<Integer> tens = holding(10);
        Channel<Integer> ones = holding();
        ReceivePort<Integer> pairs = zip(tens, ones, Integer::sum);

        assertThat(pairs.receive(SHORT)).isNull();
        ones.send(1);
        assertThat(pairs.receive()).isEqualTo(11);

        Fiber<Integer> receiver = waiting(pairs::receive);
        ones.close();
        assertThat(receiver.get()).isNull();
    }

    @Test
    void mergedPortsTakeTurnsUntilAllHaveEnded() throws Exception {
        Channel<Integer> open = holding(1, 3, 5, 6);
        ReceivePort<Integer> merged = merge(open, closedWith(2, 4));

        assertThat(drain(merged)).containsExactly(1, 2, 3, 4, 5, 6);
        Fiber<List<Integer>> receiver = waiting(() -> all(merged));
        open.send(7);
        open.close();

        assertThat(receiver.get()).containsExactly(7);
    }

    @Test
    void aCausePassesThroughEveryTransformAndClosingPassesBack() {
        Channel<Integer> failing = holding();
        Channel<Integer> other = holding();
        ReceivePort<Integer> port = merge(other, take(map(failing, n -> n), 5));
        Fiber<Integer> receiver = waiting(port::receive);

        mapSend(failing, (Integer n) -> n).close(boom);

        assertThat(failureOf(receiver))
                .isInstanceOf(ChannelClosedException.class)
                .cause()
                .isSameAs(boom);
        port.close();
        assertThat(other.isClosed()).isTrue();
    }

    @Test
    void aFunctionThatFailsSpendsOnlyItsMessage() {
        ReceivePort<Integer> port = reduce(holding(0, 1, 2), (sum, n) -> n == 1 ? null : (Integer) (10 / n), 0);

        assertThatThrownBy(port::receive).isInstanceOf(ArithmeticException.class);
        assertThatNullPointerException().isThrownBy(port::receive).withMessageContaining("reduce gave null");

        assertThat(drain(port)).containsExactly(5);
    }

    @Test
    void anIteratorThatFailsSpendsOnlyItsMessage() {
        ReceivePort<Integer> port = flatMap(holding(2, 1), n -> {
            Iterable<Integer> items = () ->
                    Stream.of(n, n - 1, n - 2).map(i -> 2 / (n == 2 ? i : 1)).iterator();
            return items;
        });

        assertThat(port.tryReceive()).isEqualTo(1);
        assertThatThrownBy(port::tryReceive).isInstanceOf(ArithmeticException.class);

        assertThat(drain(port)).containsExactly(2, 2, 2);
    }

    @Test
    void aSendToAClosedChannelFailsEvenIfItIsFilteredOut() {
        SendPort<Integer> port = filterSend(closedWith(), n -> false);

        assertThat(port.trySend(1)).isFalse();
        assertThatThrownBy(() -> port.send(1)).isInstanceOf(ChannelClosedException.class);
    }

    @Test
    void anInterruptDoesNotCutShortASendThatNeedNotWait() {
        Channel<Integer> channel = holding();

        Thread.currentThread().interrupt();
        boolean sent = flatMapSend(channel, (Integer n) -> List.of(n, n)).trySend(1);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(sent).isTrue();
        assertThat(drain(channel)).containsExactly(1, 1);
    }

    @Test
    void aBusyPortDoesNotHideTheFailureOfOneThatItIsMergedWith() {
        Channel<Integer> busy = holding(1, 2);
        Channel<Integer> failed = holding();
        failed.close(boom);

        assertThatThrownBy(merge(busy, failed)::receive).cause().isSameAs(boom);

        assertThat(drain(busy)).containsExactly(1, 2);
    }

    @Test
    void aSelectNoticesAPortThatEndedWhileAZipTookHalfOfAPair() throws Exception {
        Channel<Integer> channel = holding();
        ReceivePort<Integer> one = take(channel, 1);
        ReceivePort<Integer> usesItUp = map(holding(1), n -> channel.trySend(n) ? one.receive() : null);

        String outcome = Select.byPriority(
                Select.receive(one, n -> n == null ? "ended" : "message"),
                Select.receive(Channels.zip(usesItUp, holding(), Integer::sum), sum -> "pair"));

        assertThat(outcome).isEqualTo("ended");
    }

    @Test
    void aPortWithStateRefusesASecondStrandAndOneWithoutIsShared() throws Exception {
        Channel<Integer> channel = holding();
        ReceivePort<Integer> shared = map(channel, n -> -n);
        ReceivePort<Integer> one = take(shared, 1);
        Fiber<Integer> first = waiting(one::receive);
        Fiber<Integer> second = waiting(shared::receive);

        assertThatThrownBy(one::receive).hasMessageContaining("a take port serves one strand at a time");

        channel.send(1);
        channel.send(2);
        assertThat(List.of(first.get(), second.get())).containsExactly(-1, -2);
    }

    @Test
    void aFloodOfRejectedMessagesDoesNotOutlastATimeout() throws Exception {
        Iterable<Integer> endless = () -> Stream.generate(() -> 1).iterator();

        assertThat(filter(flatMap(holding(1), n -> endless), n -> false).receive(SHORT))
                .isNull();
    }
}
