package dev.weft.mailbox.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.ManualEngine;
import dev.weft.fiber.internal.ManualTask;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.SenderLine.Place;
import dev.weft.testing.Races;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The three races that {@link Entrance} names, on the linked queue and on the ring. */
@Timeout(300)
class MailboxLincheckTest {
    private final ManualEngine engine = new ManualEngine();

    static Stream<MailboxConfig> smallest() {
        return Stream.of(new MailboxConfig(1, OverflowPolicy.BLOCK), MailboxConfig.ring(1, OverflowPolicy.BLOCK));
    }

    @ParameterizedTest
    @MethodSource("smallest")
    void aSendWakesAConsumerThatIsGoingIdle(MailboxConfig config) {
        Races.explore(() -> {
            engine.reset();
            Receiver receiver = new Receiver(config);
            receiver.startOn(engine);

            Races.race(engine::runAll, () -> receiver.mailbox.offer("message"));

            engine.runAll();
            assertEquals("message", receiver.received);
        });
    }

    @ParameterizedTest
    @MethodSource("smallest")
    void aSendThatRacesWithCloseIsDiscardedOnce(MailboxConfig config) {
        Races.explore(() -> {
            Ledger ledger = new Ledger();
            Mailbox mailbox = new Mailbox(ledger, config, MailboxFixture.absentConsumer());

            Races.race(mailbox::close, () -> Overflow.post(mailbox, "message"));

            assertEquals(1, ledger.count());
            assertFalse(mailbox.isReady());
        });
    }

    @ParameterizedTest
    @MethodSource("smallest")
    void roomReachesASenderThatIsJoiningTheLine(MailboxConfig config) {
        Races.explore(() -> {
            Mailbox mailbox = new Mailbox(new Ledger(), config, MailboxFixture.absentConsumer());
            mailbox.offer("first");

            Races.race(mailbox::poll, () -> Overflow.post(mailbox, "second"));

            assertEquals("second", mailbox.poll());
            assertEquals(Offer.ACCEPTED, mailbox.offer("third"));
        });
    }

    @ParameterizedTest
    @MethodSource("smallest")
    void aWaiterIsServedOrCancelledButNotBoth(MailboxConfig config) {
        Races.explore(() -> {
            Mailbox mailbox = new Mailbox(new Ledger(), config, MailboxFixture.absentConsumer());
            int[] resumed = {0};
            boolean[] cancelled = {false};
            Waiter waiter = new Waiter() {
                @Override
                protected void onServed() {
                    resumed[0]++;
                }
            };
            Place place = new Place("second", waiter);
            mailbox.offer("first");
            mailbox.joinLine(place, 1);

            Races.race(mailbox::poll, () -> {
                cancelled[0] = waiter.tryCancel();
                mailbox.leaveLine(place);
            });

            assertEquals(cancelled[0] ? 0 : 1, resumed[0]);
            assertEquals(cancelled[0] ? null : "second", mailbox.poll());
            assertEquals(Offer.ACCEPTED, mailbox.offer("third"));
        });
    }

    @ParameterizedTest
    @MethodSource("smallest")
    void aSecondSendWakesAConsumerThatHasTakenTheFirst(MailboxConfig smallest) {
        MailboxConfig config =
                smallest.isRing() ? MailboxConfig.ring(2, OverflowPolicy.BLOCK) : MailboxConfig.unbounded();
        Races.explore(() -> {
            engine.reset();
            Receiver receiver = new Receiver(config);
            receiver.mailbox.offer("first");

            Races.race(
                    () -> {
                        receiver.mailbox.poll();
                        receiver.startOn(engine);
                        engine.runAll();
                    },
                    () -> receiver.mailbox.offer("second"));

            engine.runAll();
            assertEquals("second", receiver.received);
        });
    }

    /** Each message may find the queue empty, and so go without a node, or not. */
    @Test
    void aSendersMessagesKeepTheirOrderWhileTheQueueRunsEmpty() {
        Races.explore(() -> {
            Mailbox mailbox = new Mailbox(new Ledger(), MailboxConfig.unbounded(), MailboxFixture.absentConsumer());
            Object[] polled = new Object[2];

            Races.race(
                    () -> {
                        polled[0] = mailbox.poll();
                        polled[1] = mailbox.poll();
                    },
                    () -> {
                        mailbox.offer(0);
                        mailbox.offer(1);
                        mailbox.offer(2);
                    });

            Stream<Object> received = Stream.concat(Stream.of(polled), MailboxFixture.drain(mailbox).stream());
            assertEquals(List.of(0, 1, 2), received.filter(Objects::nonNull).toList());
        });
    }

    @Test
    void aMailboxWithRoomRefusesNothingWhileItIsAttached() {
        Races.explore(() -> {
            Mailbox mailbox = new Mailbox(new Ledger());
            mailbox.offer("held");

            Races.race(
                    () -> mailbox.attach(MailboxFixture.absentConsumer(), MailboxConfig.unbounded()),
                    () -> assertEquals(Offer.ACCEPTED, mailbox.offer("racing")));

            assertEquals("held", mailbox.poll());
            assertEquals("racing", mailbox.poll());
        });
    }

    @Test
    void aReopenThatOvertakesTheSweepStrandsNobodyInLine() {
        Races.explore(() -> {
            Ledger ledger = new Ledger();
            MailboxConfig config = new MailboxConfig(1, OverflowPolicy.BLOCK);
            Mailbox mailbox = new Mailbox(ledger, config, MailboxFixture.absentConsumer());
            Overflow.post(mailbox, "first");
            Overflow.post(mailbox, "second");

            Races.race(mailbox::close, mailbox::reopen);

            assertEquals(2, ledger.count() + MailboxFixture.drain(mailbox).size());
        });
    }

    private static final class Receiver extends ManualTask {
        final Mailbox mailbox;
        Object received;

        Receiver(MailboxConfig config) {
            mailbox = new Mailbox(new Ledger(), config, this);
        }

        @Override
        protected Blocker turn() {
            received = mailbox.poll();
            return received == null ? mailbox : null;
        }
    }
}
