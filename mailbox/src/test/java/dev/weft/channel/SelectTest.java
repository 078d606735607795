package dev.weft.channel;

import static dev.weft.channel.Select.byPriority;
import static dev.weft.channel.Select.fair;
import static dev.weft.channel.Select.receive;
import static dev.weft.channel.Select.send;
import static dev.weft.channel.Select.timeout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SelectTest extends ChannelFixture {
    private final Channel<Integer> in = Channels.newChannel(0);
    private final Channel<Integer> out = Channels.newChannel(0);

    private String inOrOut() throws InterruptedException {
        return fair(receive(in, n -> "got " + n), send(out, 5, () -> "sent"));
    }

    @ParameterizedTest
    @EnumSource
    void aWaitingSelectPerformsTheFirstThatCanBeAndNoOther(StrandKind kind) throws Exception {
        Fiber<String> select = waiting(kind, this::inOrOut);
        assertThat(in.trySend(1)).isTrue();
        assertThat(out.tryReceive()).isNull();
        assertThat(select.get()).isEqualTo("got 1");

        select = waiting(kind, this::inOrOut);
        assertThat(out.tryReceive()).isEqualTo(5);
        assertThat(in.trySend(1)).isFalse();
        assertThat(select.get()).isEqualTo("sent");
    }

    @Test
    void byPriorityTakesTheFirstThatIsReady() throws Exception {
        Channel<Integer> high = holding(1, 2);
        Channel<Integer> low = holding(3);
        List<Select.Case<Integer>> cases =
                List.of(timeout(Duration.ZERO, () -> 0), receive(high, n -> n), receive(low, n -> n));

        List<Integer> results = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            results.add(byPriority(cases));
        }

        assertThat(results).containsExactly(1, 2, 3, 0);
    }

    /** The bounds are eight standard deviations from the mean. */
    @Test
    void fairFavoursNeitherOfTwoNeighboursAmongIdleCases() throws Exception {
        List<Select.Case<Integer>> cases = new ArrayList<>();
        cases.add(send(holding(), 0, () -> 0));
        cases.add(send(holding(), 0, () -> 1));
        for (int i = 0; i < 6; i++) {
            cases.add(receive(in, n -> n));
        }

        int seconds = 0;
        for (int i = 0; i < 1_600; i++) {
            seconds += fair(cases);
        }

        assertThat(seconds).isBetween(640, 960);
    }

    @Test
    void aTimeoutOrAnInterruptLeavesEveryLine() throws Exception {
        Fiber<Integer> timed = start(() -> fair(receive(in, n -> n), send(out, 5, () -> 5), timeout(SHORT, () -> {
            Fiber.sleep(1);
            return 0;
        })));
        assertThat(timed.get()).isZero();

        Fiber<String> select = waiting(this::inOrOut);
        select.interrupt();

        assertThat(failureOf(select)).isInstanceOf(InterruptedException.class);
        assertThat(in.trySend(1)).isFalse();
        assertThat(out.tryReceive()).isNull();
    }

    @Test
    void aSelectDoesNotMeetItselfButMeetsAnother() throws Exception {
        Fiber<Integer> first = waiting(() -> fair(receive(in, n -> n), send(in, 1, () -> -1)));

        int second = byPriority(send(in, 2, () -> -2), receive(in, n -> n));

        assertThat(List.of(first.get(), second)).containsExactly(2, -2);
    }

    @Test
    void closingEndsAReceiveWithNullAndASendWithTheException() throws Exception {
        Fiber<String> select = waiting(this::inOrOut);
        out.close(boom);
        assertThat(failureOf(select))
                .isInstanceOf(ChannelClosedException.class)
                .cause()
                .isSameAs(boom);

        Fiber<String> receiver = waiting(() -> fair(receive(in, n -> "got " + n), receive(holding(), n -> "other")));
        in.close();
        assertThat(receiver.get()).isEqualTo("got null");
    }

    @Test
    void aSendWaitsForRoomUnderAPolicyThatWouldDrop() throws Exception {
        Channel<Integer> channel = Channels.newChannel(1, OverflowPolicy.DROP);
        channel.send(1);
        Fiber<Boolean> select = waiting(() -> fair(send(channel, 2, () -> true)));

        assertThat(drain(channel)).containsExactly(1, 2);
        assertThat(select.get()).isTrue();
    }

    @Test
    void aFilteredMessageDoesNotEndTheSelect() throws Exception {
        SendPort<Integer> sums = Channels.reduceSend(out, Integer::sum, 100);
        Fiber<Integer> select =
                waiting(() -> fair(receive(Channels.filter(in, n -> n > 1), n -> n), send(sums, 5, () -> 0)));

        in.send(1);
        in.send(2);

        assertThat(select.get()).isEqualTo(2);
        start(() -> sent(sums, 1));
        assertThat(out.receive()).isEqualTo(101);
    }

    @Test
    void aSecondConsumerIsRefusedAndLeavesItsOtherLines() {
        Channel<Integer> single = Channels.newChannel(1, OverflowPolicy.BLOCK, false, true);
        waiting(single::receive);

        assertThatThrownBy(() -> byPriority(receive(in, n -> n), receive(single, n -> n)))
                .hasMessageContaining("single consumer");

        assertThat(in.trySend(1)).isFalse();
    }

    @Test
    void aSelectNeedsACaseAndAtMostOneTimeout() {
        Select.Case<Integer> timeout = timeout(SHORT, () -> 0);

        assertThatIllegalArgumentException().isThrownBy(() -> fair(List.of())).withMessageContaining("no case");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fair(timeout, timeout))
                .withMessageContaining("one timeout");
    }
}
