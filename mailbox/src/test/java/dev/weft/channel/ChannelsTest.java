package dev.weft.channel;

import static dev.weft.channel.Channels.OverflowPolicy.BLOCK;
import static dev.weft.channel.Channels.OverflowPolicy.DISPLACE;
import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.weft.fiber.Fiber;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input, primitives and tickers. */
class ChannelsTest extends ChannelFixture {
    @ParameterizedTest
    @ValueSource(ints = {-2, (1 << 30) + 1})
    void aSizeOutOfRangeIsRefused(int size) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Channels.newChannel(size))
                .withMessageContaining("but is " + size);
    }

    @Test
    void aNullMessageIsRefusedAtEveryKindOfPort() {
        Channel<Integer> channel = holding();
        for (SendPort<Integer> port :
                List.<SendPort<Integer>>of(channel, Channels.newIntChannel(1), Channels.mapSend(channel, n -> 1))) {
            assertThatNullPointerException()
                    .isThrownBy(() -> port.send(null))
                    .withMessageContaining("must not be null");
            assertThatNullPointerException()
                    .isThrownBy(() -> port.trySend(null))
                    .withMessageContaining("not be null");
            assertThatNullPointerException().isThrownBy(() -> Select.send(port, null, () -> 1));
        }
        assertThat(drain(channel)).isEmpty();
    }

    @Test
    void anOperationThatBeginsInterruptedDoesNothing() {
        Channel<Integer> channel = holding(1);

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> channel.send(2)).isInstanceOf(InterruptedException.class);
        Thread.currentThread().interrupt();
        assertThatThrownBy(channel::receive).isInstanceOf(InterruptedException.class);

        assertThat(drain(channel)).containsExactly(1);
    }

    @Test
    void aWaitSaysWhatItIsFor() {
        Channel<Integer> channel = Channels.newChannel(0);
        Channel<Integer> other = Channels.newChannel(0);

        assertThat(schedulers.awaitWaiting(start(channel::receive)))
                .isEqualTo("a message from the channel (rendezvous, BLOCK)");
        assertThat(schedulers.awaitWaiting(start(() -> sent(other, 1)))).startsWith("room in the channel");
    }

    @Test
    void aReceivedMessageIsNotKeptReachable() throws Exception {
        Channel<Object> channel = Channels.newChannel(4);
        WeakReference<Object> received = start(() -> passThrough(channel)).get();

        eventually().until(() -> {
            System.gc();
            return received.get() == null;
        });
        assertThat(channel.isClosed()).isFalse();
    }

    private static WeakReference<Object> passThrough(Channel<Object> channel) throws InterruptedException {
        channel.send(new Object());
        return new WeakReference<>(channel.receive());
    }

    @Test
    void primitivesKeepEveryBitAndMixWithTheirBoxes() throws Exception {
        LongChannel longs = Channels.newLongChannel(1);
        FloatChannel floats = Channels.newFloatChannel(1);
        DoubleChannel doubles = Channels.newDoubleChannel(1);

        longs.send(Long.valueOf(Long.MIN_VALUE));
        floats.send(-0.0f);
        doubles.send(Double.NaN);

        assertThat(longs.receiveLong()).isEqualTo(Long.MIN_VALUE);
        assertThat(floats.receive()).isEqualTo(Float.valueOf(-0.0f));
        assertThat(doubles.receiveDouble()).isNaN();
        assertThatThrownBy(() -> longs.receiveLong(SHORT)).isInstanceOf(TimeoutException.class);
        longs.close();
        assertThatThrownBy(longs::receiveLong).isInstanceOf(ChannelClosedException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, -1})
    void primitivesAllocateNothing(int size) throws Exception {
        DoubleChannel channel = Channels.newDoubleChannel(size, DISPLACE);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        for (int round = 0; round < 2; round++) { // the first links the call sites
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 10_000; i++) {
                for (int burst = 0; burst < 3; burst++) {
                    channel.send(i + 0.5);
                }
                for (int burst = 0; burst < (size < 0 ? 3 : size); burst++) {
                    channel.receiveDouble();
                }
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isLessThan(10_000);
    }

    @Test
    void eachTickerReadsAtItsOwnPaceAndCountsWhatItMissed() throws Exception {
        IntChannel channel = Channels.newIntChannel(3, DISPLACE);
        TickerPort<Integer> quick = Channels.newTickerConsumerFor(channel);
        TickerPort<Integer> slow = Channels.newTickerConsumerFor(channel);

        for (int i = 0; i < 10; i++) {
            channel.send(i);
            assertThat(quick.receive()).isEqualTo(i);
        }

        TickerPort<Integer> late = Channels.newTickerConsumerFor(channel);
        assertThat(drain(slow)).containsExactly(7, 8, 9);
        assertThat(drain(late)).containsExactly(7, 8, 9);
        assertThat(new long[] {quick.missed(), slow.missed(), late.missed()}).containsExactly(0, 7, 0);
    }

    @Test
    void oneSendWakesEveryTickerAndSoDoesTheEnd() throws Exception {
        Channel<Integer> channel = Channels.newChannel(1, DISPLACE);
        TickerPort<Integer> one = Channels.newTickerConsumerFor(channel);
        TickerPort<Integer> other = Channels.newTickerConsumerFor(channel);
        Fiber<Integer> first = waiting(one::receive);
        Fiber<Integer> second = waiting(other::receive);

        channel.send(7);
        assertThat(first.get()).isEqualTo(7);
        assertThat(second.get()).isEqualTo(7);

        first = waiting(one::receive);
        second = waiting(other::receive);
        one.close();
        assertThat(first.get()).isNull();
        channel.close(boom);
        assertThat(failureOf(second)).cause().isSameAs(boom);
    }

    @Test
    void aTickerNeedsABoundedDisplaceChannel() {
        for (Channel<?> channel : List.of(
                Channels.newChannel(1, BLOCK), Channels.newChannel(0, DISPLACE), Channels.newChannel(-1, DISPLACE))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Channels.newTickerConsumerFor(channel))
                    .withMessageContaining("DISPLACE");
        }
    }
}
