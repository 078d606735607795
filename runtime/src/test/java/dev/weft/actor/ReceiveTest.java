package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ReceiveTest extends ActorSuite {
    @Test
    void aReceiveInsideAProcessorThatHoldsAllTheRoomFailsAtOnce() throws Exception {
        spawn(new MailboxConfig(1, OverflowPolicy.BLOCK), self -> {
                    self.ref().send("in hand");
                    assertThat(thrownBy(() -> self.receive(message -> self.receive())))
                            .isInstanceOf(QueueCapacityExceededException.class);
                })
                .join();
    }

    @Test
    void messagesOfEachSenderArriveInOrder() throws Exception {
        int each = 5_000;
        Script receiver = spawn(self -> {
            int[] next = new int[3];
            for (int i = 0; i < 3 * each; i++) {
                int message = (Integer) self.receive();
                assertThat(message / 3).isEqualTo(next[message % 3]++);
            }
        });
        for (int sender = 0; sender < 3; sender++) {
            int first = sender;
            spawn(self -> {
                for (int i = 0; i < each; i++) {
                    receiver.ref().send(3 * i + first);
                }
            });
        }
        assertThat(receiver.get()).isEqualTo("done");
    }

    @Test
    void pingPongLosesNoWakeUp() throws Exception {
        Script echo = spawn(self -> {
            while (true) {
                ((Script) self.receive()).ref().send("pong");
            }
        });
        run(self -> {
            for (int i = 0; i < 3_000; i++) {
                echo.ref().send(self);
                assertThat(i % 2 == 0 ? self.receive() : self.receive(LONG)).isEqualTo("pong");
            }
        });
    }

    @Test
    void timedReceivesGiveNullAndNeverEarly() throws Exception {
        run(self -> {
            long began = system.scheduler().nanoTime();
            assertThat(self.receive(SHORT)).isNull();
            assertThat(self.receive(10, TimeUnit.MILLISECONDS)).isNull();
            assertThat(self.receive(SHORT, String.class)).isNull();
            assertThat(self.receive(10, TimeUnit.MILLISECONDS, String.class)).isNull();
            assertThat(self.<Object>receive(SHORT, message -> message)).isNull();
            assertThat(self.<Object>receive(10, TimeUnit.MILLISECONDS, message -> message))
                    .isNull();
            assertThat(system.scheduler().nanoTime() - began).isGreaterThanOrEqualTo(6 * SHORT.toNanos());
            assertThat(self.tryReceive()).isNull();
        });
    }

    @Test
    void aLongTimeoutIsNotEarlyThoughTheWaitIsDisturbed() throws Exception {
        Duration timeout = Duration.ofMillis(100);
        Script other = spawn(Script::receive);
        run(self -> {
            self.watch(other.ref());
            other.ref().send("end");
            long began = system.scheduler().nanoTime();
            assertThat(self.receive(timeout)).isNull();
            assertThat(system.scheduler().nanoTime() - began).isGreaterThanOrEqualTo(timeout.toNanos());
        });
    }

    @Test
    void aTimeoutOfZeroOrLessStillSeesWhatIsThere() throws Exception {
        run(self -> {
            sendAll(self.self(), 1, 2);
            assertThat(self.receive(Duration.ZERO)).isEqualTo(1);
            assertThat(self.receive(-1, TimeUnit.DAYS)).isEqualTo(2);
            for (int i = 0; i < 100; i++) {
                self.self().send(i);
            }
            self.self().send("last");
            assertThat(self.receive(Duration.ZERO, String.class)).isEqualTo("last");
            assertThat(self.drain()).hasSize(100);
        });
    }

    @Test
    void aTimeoutTooLongToCountWaits() throws Exception {
        Script actor = spawn(self ->
                assertThat(self.receive(Duration.ofSeconds(Long.MAX_VALUE))).isEqualTo("hello"));
        awaitWaiting(actor, "a message");
        actor.ref().send("hello");
        actor.join();
    }

    @Test
    void skippedMessagesKeepTheirOrder() throws Exception {
        Script actor = spawn(self -> {
            assertThat(self.receive(String.class)).isEqualTo("a");
            assertThat(self.<String>receive(message -> message.equals(3) ? "three" : null))
                    .isEqualTo("three");
            assertThat(self.receive()).isEqualTo(1);
            assertThat(self.receive(LONG, String.class)).isEqualTo("b");
            assertThat(self.drain()).containsExactly(2, 4);
        });
        sendAll(actor.ref(), 1, 2, "a", 3, 4, "b");
        actor.join();
    }

    @Test
    void aNestedReceiveSeesAllButTheMessageInHand() throws Exception {
        Script actor = spawn(self -> {
            String pair = self.receive(message ->
                    message instanceof String first ? first + self.receive(String.class) + self.receive() : null);
            assertThat(pair).isEqualTo("ab1");
            assertThat(self.drain()).containsExactly(2);
        });
        sendAll(actor.ref(), 1, "a", 2);
        awaitWaiting(actor, "a message");
        actor.ref().send("b");
        actor.join();
    }

    @Test
    void aMessageSkippedAfterANestedReceiveKeepsItsPlace() throws Exception {
        run(self -> {
            sendAll(self.self(), "a", 1, 2, "b");
            Object found = self.receive(message -> {
                if (message.equals("a")) {
                    assertThat(self.receive(Integer.class)).isEqualTo(1);
                }
                return message.equals("b") ? message : null;
            });
            assertThat(found).isEqualTo("b");
            assertThat(self.drain()).containsExactly("a", 2);
        });
    }

    @Test
    void aMessageWhoseProcessorThrowsIsConsumed() throws Exception {
        run(self -> {
            sendAll(self.self(), 1, "bad", 2);
            Step select = () -> self.receive(message -> {
                if (message.equals("bad")) {
                    throw boom;
                }
                return null;
            });
            assertThat(thrownBy(select)).isSameAs(boom);
            assertThat(self.drain()).containsExactly(1, 2);
        });
    }

    @Test
    void theFilterSeesEachMessageOnceAndMayChangeDropOrThrow() throws Exception {
        List<Object> filtered = new ArrayList<>();
        Script.Body body = self -> {
            sendAll(self.self(), 1, "drop", "bad", "a", "bad", 2);
            assertThat(thrownBy(() -> self.receive(String.class))).isSameAs(boom);
            assertThat(self.receive(String.class)).isEqualTo("a");
            assertThat(self.receive()).isEqualTo(10);
            assertThat(thrownBy(self::receive)).isSameAs(boom);
            assertThat(self.drain()).containsExactly(20);
        };
        start(new Script(body) {
                    @Override
                    protected Object filterMessage(Object message) {
                        filtered.add(message);
                        if (message.equals("bad")) {
                            throw boom;
                        }
                        return message instanceof Integer number
                                ? (Object) (10 * number)
                                : message.equals("drop") ? null : message;
                    }
                })
                .join();
        assertThat(filtered).containsExactly(1, "drop", "bad", "a", "bad", 2);
    }

    /** A look at every skipped message for each dropped one would take minutes, and so time the test out. */
    @Test
    void aSelectiveReceiveKeepsItsPlaceWhenTheFilterDropsAMessage() throws Exception {
        Script.Body body = self -> {
            for (int i = 0; i < 200_000; i++) {
                sendAll(self.self(), i, "drop");
            }
            self.self().send("wanted");
            assertThat(self.receive(String.class)).isEqualTo("wanted");
            assertThat(self.drain()).hasSize(200_000);
        };
        start(new Script(body) {
                    @Override
                    protected Object filterMessage(Object message) {
                        return message.equals("drop") ? null : message;
                    }
                })
                .join();
    }

    @Test
    void aTimedSelectiveReceiveEndsUnderAFloodThoughItsProcessorWaits() throws Exception {
        run(self -> {
            self.self().send(0);
            Object found = self.receive(SHORT, message -> {
                assertThat((Integer) message).as("messages of 1 ms each").isLessThan(200);
                self.self().send((Integer) message + 1);
                Strand.sleep(1);
                return null;
            });
            assertThat(found).isNull();
        });
    }

    @Test
    void aTimedSelectiveReceiveEndsUnderAFloodThoughItsProcessorReceives() throws Exception {
        run(self -> {
            self.self().send(0);
            Object found = self.receive(Duration.ZERO, message -> {
                assertThat((Integer) message).isLessThan(5_000);
                self.self().send((Integer) message + 1);
                return self.receive(Duration.ZERO, String.class);
            });
            assertThat(found).isNull();
        });
    }

    @Test
    void aTimedReceiveEndsUnderAFloodThatTheFilterDrops() throws Exception {
        Script.Body body = self -> {
            self.self().send("again");
            assertThat(self.receive(SHORT)).isNull();
        };
        start(new Script(body) {
                    @Override
                    protected Object filterMessage(Object message) {
                        self().send(message);
                        return null;
                    }
                })
                .join();
    }

    @Test
    void anInterruptEndsOneReceiveAndLosesNoMessage() throws Exception {
        Script actor = spawn(self -> {
            assertThat(thrownBy(self::receive)).isInstanceOf(InterruptedException.class);
            self.self().send("kept");
            Strand.current().interrupt();
            assertThat(thrownBy(self::receive)).isInstanceOf(InterruptedException.class);
            assertThat(self.receive()).isEqualTo("kept");
        });
        awaitWaiting(actor, "a message");
        actor.strand.join().interrupt();
        actor.join();
    }
}
