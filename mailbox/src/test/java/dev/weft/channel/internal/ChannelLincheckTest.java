package dev.weft.channel.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.channel.ChannelConfig;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.SenderLine.Place;
import dev.weft.mailbox.internal.Waiter;
import dev.weft.testing.Races;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The races that {@link Lines} and {@link Segment} name. A waiter here stands for a parked strand. */
@Timeout(300)
class ChannelLincheckTest {
    private static final class Parked extends Waiter {
        int wakeUps;

        @Override
        protected void onServed() {
            wakeUps++;
        }

        void waitAgain() {
            renew();
        }
    }

    private static Conduit<String> channel(int size) {
        return new Conduit<>(new ChannelConfig(size, OverflowPolicy.BLOCK), null);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aReceiverThatTimesOutGetsTheMessageOrLeavesIt(int size) {
        Races.explore(() -> {
            Conduit<String> channel = channel(size);
            Parked receiver = new Parked();
            Receipt receipt = new Receipt(receiver);
            channel.takeOrJoin(receipt);
            boolean[] cancelled = {false};
            boolean[] sent = {false};

            Races.race(() -> sent[0] = channel.offer("message", 0) == Offer.ACCEPTED, () -> {
                cancelled[0] = receiver.tryCancel();
                channel.leave(receipt);
                assertTrue(cancelled[0] || receipt.isFilled());
            });

            assertEquals(size > 0 || !cancelled[0], sent[0]);
            assertEquals(sent[0] && cancelled[0] ? "message" : null, channel.poll());
            assertEquals(cancelled[0] ? 0 : 1, receiver.wakeUps);
        });
    }

    @Test
    void aSenderThatTimesOutInARendezvousIsReceivedOrNot() {
        Races.explore(() -> {
            Conduit<String> channel = channel(0);
            Parked sender = new Parked();
            Place place = new Place("message", 0, sender);
            channel.joinLine(place);
            boolean[] cancelled = {false};
            String[] received = {null};

            Races.race(() -> received[0] = channel.poll(), () -> {
                cancelled[0] = sender.tryCancel();
                channel.leaveLine(place);
            });

            assertEquals(cancelled[0] ? null : "message", received[0]);
            assertNull(channel.poll());
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aSenderAndAReceiverThatComeAtOnceMeet(int size) {
        Races.explore(() -> {
            Conduit<String> channel = channel(size);
            Parked sender = new Parked();
            Parked receiver = new Parked();
            Receipt receipt = new Receipt(receiver);
            boolean[] waited = {false, false};

            Races.race(() -> waited[0] = channel.takeOrJoin(receipt), () -> {
                waited[1] = channel.offer("message", 0) == Offer.FULL;
                if (waited[1]) {
                    channel.joinLine(new Place("message", 0, sender));
                }
            });

            assertEquals("message", channel.messageIn(receipt));
            assertEquals(waited[0] ? 1 : 0, receiver.wakeUps);
            assertEquals(waited[1] ? 1 : 0, sender.wakeUps);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSenderThatWaitsAgainDoesNotOverwriteWhatIsBeingReceived(boolean receiverWouldWait) {
        Races.explore(() -> {
            Conduit<String> channel = channel(0);
            Parked sender = new Parked();
            Place place = new Place("first", 0, sender);
            channel.joinLine(place);
            Receipt receipt = new Receipt(new Parked());
            boolean[] sentAgain = {false};
            Runnable receive =
                    receiverWouldWait ? () -> channel.takeOrJoin(receipt) : () -> receipt.fill(channel.poll(), 0);

            Races.race(receive, () -> {
                sentAgain[0] = sender.needsNoWakeUp();
                if (sentAgain[0]) {
                    place.item = "second";
                    sender.waitAgain();
                    channel.joinLine(place);
                }
            });

            assertEquals("first", channel.messageIn(receipt));
            assertEquals(sentAgain[0] ? "second" : null, channel.poll());
        });
    }

    @Test
    void aSeatedReceiverGetsEitherTheMessageOrTheEnd() {
        Races.explore(() -> {
            Conduit<String> channel = channel(0);
            Parked receiver = new Parked();
            Receipt receipt = new Receipt(receiver);
            channel.takeOrJoin(receipt);
            Offer[] offer = {null};

            Races.race(() -> offer[0] = channel.offer("message", 0), () -> channel.close(Ending.NORMAL));

            assertEquals(receipt.isFilled() ? Offer.ACCEPTED : Offer.CLOSED, offer[0]);
            assertEquals(1, receiver.wakeUps);
        });
    }

    @Test
    void roomReachesASenderThatIsJoiningTheLine() {
        Races.explore(() -> {
            Conduit<String> channel = channel(1);
            Parked sender = new Parked();
            channel.offer("first", 0);

            Races.race(channel::poll, () -> channel.joinLine(new Place("second", 0, sender)));

            assertEquals(1, sender.wakeUps);
            assertEquals("second", channel.poll());
        });
    }

    @Test
    void aSendThatRacesWithCloseIsRefusedOrComesBeforeTheEnd() {
        Races.explore(() -> {
            Conduit<String> channel = channel(1);
            boolean[] sent = {false};
            boolean[] ended = {false};

            Races.race(() -> sent[0] = channel.offer("message", 0) == Offer.ACCEPTED, () -> {
                channel.close(Ending.NORMAL);
                ended[0] = channel.ending() != null;
            });

            assertEquals(sent[0], !ended[0]);
            assertEquals(sent[0] ? "message" : null, channel.poll());
        });
    }

    @Test
    void aSelectIsServedByExactlyOneChannel() {
        Races.explore(() -> {
            Conduit<String> in = channel(0);
            Conduit<String> out = channel(0);
            Parked select = new Parked();
            Stand receiving = new Stand.ToReceive(new ChannelSource<>(in), in);
            Stand sending = new Stand.ToSend(out, "out", 0);
            receiving.join(select);
            sending.join(select);
            boolean[] passed = {false, false};

            Races.race(() -> passed[0] = in.offer("in", 0) == Offer.ACCEPTED, () -> passed[1] = out.poll() != null);

            assertTrue(passed[0] != passed[1]);
            assertEquals(passed[0], receiving.wasServed());
            assertEquals(passed[1], sending.wasServed());
            assertEquals(1, select.wakeUps);
        });
    }

    @Test
    void twoSelectsThatCrossPassAtMostOneMessageAndNeitherIsLeftAsleep() {
        Races.explore(() -> {
            Conduit<String> one = channel(0);
            Conduit<String> other = channel(0);
            Parked left = new Parked();
            Parked right = new Parked();
            Stand leftSends = new Stand.ToSend(one, "from left", 0);
            Stand rightSends = new Stand.ToSend(other, "from right", 0);
            Stand leftReceives = new Stand.ToReceive(new ChannelSource<>(other), other);
            Stand rightReceives = new Stand.ToReceive(new ChannelSource<>(one), one);
            leftSends.join(left);
            rightSends.join(right);

            Races.race(() -> leftReceives.join(left), () -> rightReceives.join(right));

            assertEquals(leftSends.wasServed(), rightReceives.wasServed());
            assertEquals(rightSends.wasServed(), leftReceives.wasServed());
            assertFalse(leftSends.wasServed() && rightSends.wasServed());
            assertEquals(1, left.wakeUps);
            assertEquals(1, right.wakeUps);
        });
    }
}
