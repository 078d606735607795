package dev.weft.channel;

import static dev.weft.channel.Channels.OverflowPolicy.BACKOFF;
import static dev.weft.channel.Channels.OverflowPolicy.BLOCK;
import static dev.weft.channel.Channels.OverflowPolicy.DISPLACE;
import static dev.weft.channel.Channels.OverflowPolicy.DROP;
import static dev.weft.channel.Channels.OverflowPolicy.THROW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.Kind.Numbers;
import dev.weft.fiber.Fiber;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** What every kind of channel promises. */
class ChannelContractTest extends ChannelFixture {
    private static Stream<DynamicTest> each(Stream<Kind> kinds, ThrowingConsumer<Kind> check) {
        return DynamicTest.stream(kinds, Kind::toString, check);
    }

    private static Stream<Kind> all() {
        return Kind.under(OverflowPolicy.values());
    }

    private static Stream<Kind> bounded(OverflowPolicy... policies) {
        return Kind.under(policies).filter(Kind.bounded());
    }

    private static List<Integer> numbers(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    private static Numbers full(Kind kind) {
        Numbers channel = kind.open();
        for (int i = 0; i < kind.room(); i++) {
            assertThat(channel.trySend(i)).isTrue();
        }
        return channel;
    }

    @TestFactory
    Stream<DynamicTest> holdsExactlyItsCapacityInOrderLapAfterLap() {
        return each(all(), kind -> {
            Numbers channel = kind.open();
            for (int lap = 0; lap < 5; lap++) {
                for (int i = 0; i < kind.room(); i++) {
                    channel.send(i);
                }
                if (kind.config().size() >= 0 && kind.config().policy() != DISPLACE) {
                    assertThat(channel.trySend(-1)).isFalse();
                }
                for (int i = 0; i < kind.room(); i++) {
                    assertThat(channel.receive()).isEqualTo(i);
                }
                assertThat(channel.receive(Duration.ZERO)).isNull();
            }
            assertThat(channel.channel().dropped()).isZero();
        });
    }

    @TestFactory
    Stream<DynamicTest> aWaitingReceiverGetsTheNextMessageEvenOfATrySend() {
        return each(Kind.under(BLOCK, DROP), kind -> {
            Numbers channel = kind.open();
            for (StrandKind strand : StrandKind.values()) {
                Fiber<Integer> receiver = waiting(strand, channel::receive);

                assertThat(channel.trySend(7)).isTrue();

                assertThat(receiver.get()).isEqualTo(7);
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> throwTellsTheSenderAndChangesNothing() {
        return each(bounded(THROW), kind -> {
            Numbers channel = full(kind);

            assertThatThrownBy(() -> channel.send(-1))
                    .isInstanceOf(QueueCapacityExceededException.class)
                    .hasMessageContaining("is full");

            assertThat(channel.drain()).isEqualTo(numbers(0, kind.room()));
        });
    }

    @TestFactory
    Stream<DynamicTest> dropKeepsTheEarliestAndDisplaceTheLatestAndBothCount() {
        return each(bounded(DROP, DISPLACE), kind -> {
            Numbers channel = full(kind);

            channel.send(kind.room());
            channel.send(kind.room() + 1);

            int first = kind.config().policy() == DROP ? 0 : 2;
            assertThat(channel.drain()).isEqualTo(numbers(first, first + kind.room()));
            assertThat(channel.channel().dropped()).isEqualTo(2);
        });
    }

    @TestFactory
    Stream<DynamicTest> blockedSendersAreServedInOrderAndNobodyOvertakesThem() {
        return each(bounded(BLOCK).filter(kind -> !kind.config().isSingleProducer()), kind -> {
            Numbers channel = full(kind);
            List<Fiber<Boolean>> senders = new ArrayList<>();
            for (StrandKind strand : StrandKind.values()) {
                int number = kind.room() + senders.size();
                senders.add(waiting(strand, () -> channel.send(number)));
            }

            assertThat(channel.receive()).isZero();
            assertThat(channel.trySend(-1)).isFalse();

            assertThat(channel.drain()).isEqualTo(numbers(1, kind.room() + senders.size()));
            for (Fiber<Boolean> sender : senders) {
                assertThat(sender.get()).isTrue();
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> backoffGetsInWhenRoomComesAndOtherwiseGivesUp() {
        return each(bounded(BACKOFF), kind -> {
            Numbers patient = full(new Kind(kind.element(), kind.config().withBackoffTime(Duration.ofMinutes(5))));
            Fiber<Boolean> sender = waiting(() -> patient.send(kind.room()));
            for (int i = 0; i <= kind.room(); i++) {
                assertThat(patient.receive()).isEqualTo(i);
            }
            assertThat(sender.get()).isTrue();

            Numbers hasty = full(new Kind(kind.element(), kind.config().withBackoffTime(SHORT)));
            assertThatThrownBy(() -> hasty.send(-1))
                    .isInstanceOf(QueueCapacityExceededException.class)
                    .hasMessageContaining("stayed full for 2 ms");
            assertThat(hasty.drain()).isEqualTo(numbers(0, kind.room()));
        });
    }

    @TestFactory
    Stream<DynamicTest> aSendThatTimesOutOrIsInterruptedHasSentNothing() {
        return each(bounded(BLOCK, BACKOFF), kind -> {
            Numbers channel = full(kind);

            assertThat(start(() -> channel.send(-1, SHORT)).get()).isFalse();
            Fiber<Boolean> sender = waiting(() -> channel.send(-2));
            sender.interrupt();

            assertThat(failureOf(sender)).isInstanceOf(InterruptedException.class);
            assertThat(channel.drain()).isEqualTo(numbers(0, kind.room()));
        });
    }

    @TestFactory
    Stream<DynamicTest> aReceiveThatTimesOutOrIsInterruptedTakesNothingLater() {
        return each(Kind.under(BLOCK), kind -> {
            Numbers channel = kind.open();

            assertThat(start(() -> channel.receive(SHORT)).get()).isNull();
            Fiber<Integer> receiver = waiting(channel::receive);
            receiver.interrupt();
            assertThat(failureOf(receiver)).isInstanceOf(InterruptedException.class);

            Fiber<Boolean> sender = start(() -> channel.send(7));
            assertThat(channel.receive()).isEqualTo(7);
            assertThat(sender.get()).isTrue();
        });
    }

    @TestFactory
    Stream<DynamicTest> closingLeavesWhatIsBufferedAndRefusesSends() {
        return each(all(), kind -> {
            Numbers channel = full(kind);

            channel.channel().close();
            channel.channel().close(boom);

            assertThat(channel.channel().isClosed()).isEqualTo(kind.room() == 0);
            assertThat(channel.trySend(-1)).isFalse();
            assertThatThrownBy(() -> channel.send(-1))
                    .isInstanceOf(ChannelClosedException.class)
                    .hasNoCause();
            for (int i = 0; i < kind.room(); i++) {
                assertThat(channel.receive()).isEqualTo(i);
            }
            assertThat(channel.receive()).isNull();
            assertThat(channel.channel().isClosed()).isTrue();
        });
    }

    @TestFactory
    Stream<DynamicTest> closingWakesAReceiverWithTheCause() {
        return each(Kind.under(BLOCK), kind -> {
            Numbers channel = kind.open();
            Fiber<Integer> receiver = waiting(channel::receive);

            channel.channel().close(boom);

            assertThat(failureOf(receiver))
                    .isInstanceOf(ChannelClosedException.class)
                    .cause()
                    .isSameAs(boom);
            assertThatThrownBy(channel.channel()::tryReceive).cause().isSameAs(boom);
        });
    }

    @TestFactory
    Stream<DynamicTest> closingWakesASenderWithTheCauseAndItsMessageIsNotSent() {
        return each(bounded(BLOCK, BACKOFF), kind -> {
            Numbers channel = full(kind);
            Fiber<Boolean> sender = waiting(() -> channel.send(-1));

            channel.channel().close(boom);

            assertThat(failureOf(sender))
                    .isInstanceOf(ChannelClosedException.class)
                    .cause()
                    .isSameAs(boom);
            for (int i = 0; i < kind.room(); i++) {
                assertThat(channel.receive()).isEqualTo(i);
            }
            assertThatThrownBy(channel::receive).cause().isSameAs(boom);
        });
    }

    @TestFactory
    Stream<DynamicTest> aSecondConsumerIsRefusedWhereOneWasPromisedAndTheFirstGoesOn() {
        return each(Kind.under(BLOCK).filter(kind -> kind.config().isSingleConsumer()), kind -> {
            Numbers channel = kind.open();
            Fiber<Integer> first = waiting(channel::receive);

            assertThatThrownBy(channel::receive)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("single consumer");

            channel.send(7);
            assertThat(first.get()).isEqualTo(7);
        });
    }
}
