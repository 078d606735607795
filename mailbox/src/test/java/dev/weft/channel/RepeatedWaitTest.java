package dev.weft.channel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.Fiber;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A fiber that waits on one channel again reuses its waiter, and nothing of the earlier wait may show in the next. */
class RepeatedWaitTest extends ChannelFixture {
    private final Channel<Integer> channel = Channels.newChannel(0);

    @Test
    void aReceiverGetsTheEndAndNotItsLastMessageAgain() throws Exception {
        Fiber<List<Integer>> receiver = waiting(() -> all(channel));
        for (int n = 0; n < 2; n++) {
            assertThat(channel.trySend(n)).isTrue();
            schedulers.awaitWaiting(receiver);
        }

        channel.close();

        assertThat(receiver.get()).containsExactly(0, 1);
    }

    @Test
    void anInterruptedReceiverLeavesTheChannel() {
        Fiber<List<Integer>> receiver = waiting(() -> all(channel));
        assertThat(channel.trySend(0)).isTrue();
        schedulers.awaitWaiting(receiver);

        receiver.interrupt();

        assertThat(failureOf(receiver)).isInstanceOf(InterruptedException.class);
        assertThat(channel.trySend(1)).isFalse();
    }

    @Test
    void aSenderOffersEachNewMessageAndLearnsOfTheClose() {
        Fiber<Boolean> sender = waiting(() -> sent(channel, 0) && sent(channel, 1) && sent(channel, 2));
        for (int n = 0; n < 2; n++) {
            assertThat(channel.tryReceive()).isEqualTo(n);
            schedulers.awaitWaiting(sender);
        }

        channel.close();

        assertThat(failureOf(sender)).isInstanceOf(ChannelClosedException.class);
        assertThat(channel.tryReceive()).isNull();
    }

    @Test
    void aWaitOnAnotherChannelIsWithdrawnFromThatOne() {
        Channel<Integer> other = Channels.newChannel(0);
        Fiber<Boolean> sender = waiting(() -> sent(channel, 0) && sent(other, 1));
        assertThat(channel.tryReceive()).isZero();
        schedulers.awaitWaiting(sender);

        sender.interrupt();

        assertThat(failureOf(sender)).isInstanceOf(InterruptedException.class);
        assertThat(other.tryReceive()).isNull();
    }
}
