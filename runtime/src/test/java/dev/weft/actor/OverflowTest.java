package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverflowTest extends ActorSuite {
    private static final int CAPACITY = 7;
    private static final int SENT = 500;

    static Stream<MailboxConfig> everyKind() {
        return bounded(CAPACITY, OverflowPolicy.values());
    }

    static Stream<MailboxConfig> waiting() {
        return bounded(CAPACITY, OverflowPolicy.BLOCK, OverflowPolicy.BACKOFF).map(it -> it.withBackoffTime(LONG));
    }

    static Stream<MailboxConfig> notWaiting() {
        return bounded(CAPACITY, OverflowPolicy.THROW, OverflowPolicy.DROP, OverflowPolicy.DISPLACE);
    }

    static Stream<MailboxConfig> blocking() {
        return bounded(CAPACITY, OverflowPolicy.BLOCK);
    }

    private static List<Object> numbers(int from, int to) {
        return IntStream.range(from, to).<Object>mapToObj(number -> number).toList();
    }

    private static void sendNumbers(Script to, int count) {
        sendAll(to.ref(), numbers(0, count).toArray());
    }

    /** A full actor that receives nothing until the gate opens. */
    private Script full(MailboxConfig config, Script.Body then) {
        Script actor = spawn(config, self -> {
            gate.pass();
            then.run(self);
        });
        sendNumbers(actor, CAPACITY);
        return actor;
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void sendersThatWaitDeliverAllInOrder(MailboxConfig config) throws Exception {
        Script slow = full(config, self -> {
            for (Object expected : numbers(0, SENT)) {
                assertThat(self.receive()).isEqualTo(expected);
            }
        });
        awaitWaiting(spawn(self -> sendAll(slow.ref(), numbers(CAPACITY, SENT).toArray())), "");
        gate.open();
        slow.join();
        assertThat(deadLetters).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("notWaiting")
    void theOtherPoliciesKeepTheEarliestOrTheLatest(MailboxConfig config) throws Exception {
        boolean displaces = config.policy() == OverflowPolicy.DISPLACE;
        Script slow = full(config, self -> {
            if (config.policy() == OverflowPolicy.THROW) {
                assertThat(thrownBy(self::receive)).isInstanceOf(QueueCapacityExceededException.class);
            }
            assertThat(self.drain()).isEqualTo(displaces ? numbers(SENT - CAPACITY, SENT) : numbers(0, CAPACITY));
        });
        run(self -> sendAll(slow.ref(), numbers(CAPACITY, SENT).toArray()));
        gate.open();
        slow.join();
        assertThat(lost(displaces ? DeadLetter.Reason.DISPLACED : DeadLetter.Reason.MAILBOX_FULL))
                .isEqualTo(displaces ? numbers(0, SENT - CAPACITY) : numbers(CAPACITY, SENT));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void backoffGivesUpWithTheExceptionAndNoDeadLetter(boolean ring) throws Exception {
        MailboxConfig config = ring
                ? MailboxConfig.ring(CAPACITY, OverflowPolicy.BACKOFF)
                : new MailboxConfig(CAPACITY, OverflowPolicy.BACKOFF);
        Script slow = full(config.withBackoffTime(SHORT), self -> {});
        run(self -> assertThat(thrownBy(() -> slow.ref().send("more")))
                .isInstanceOf(QueueCapacityExceededException.class)
                .hasMessageContaining("stayed full"));
        assertThat(deadLetters).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("blocking")
    void blockedSendersAreServedInOrder(MailboxConfig config) throws Exception {
        Script slow = full(config, self -> {
            for (Object expected : numbers(0, CAPACITY + 4)) {
                assertThat(self.receive()).isEqualTo(expected);
            }
        });
        for (Object number : numbers(CAPACITY, CAPACITY + 4)) {
            awaitWaiting(spawn(self -> slow.ref().send(number)), "room");
        }
        gate.open();
        slow.join();
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void aDeathFreesWaitingSenders(MailboxConfig config) throws Exception {
        Script slow = full(config, self -> {});
        Script sender = spawn(self -> slow.ref().send(CAPACITY));
        awaitWaiting(sender, "");
        gate.open();
        sender.join();
        slow.join();
        assertThat(lost(DeadLetter.Reason.RECIPIENT_DOWN)).hasSameElementsAs(numbers(0, CAPACITY + 1));
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void anInterruptedSenderThrowsOnlyIfItMustWaitAndKeepsTheFlag(MailboxConfig config) throws Exception {
        Script slow = full(config, self -> assertThat(self.drain()).isEqualTo(numbers(0, CAPACITY)));
        Script sender = spawn(self -> {
            assertThat(thrownBy(() -> slow.ref().send("more"))).isInstanceOf(CancellationException.class);
            self.self().send("needs no wait");
            assertThat(Thread.interrupted()).isTrue();
            assertThat(self.drain()).containsExactly("needs no wait");
        });
        awaitWaiting(sender, "");
        sender.strand.join().interrupt();
        sender.join();
        gate.open();
        slow.join();
        assertThat(deadLetters).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void trySendNeverWaitsAndMakesNobodyFail(MailboxConfig config) throws Exception {
        boolean displaces = config.policy() == OverflowPolicy.DISPLACE;
        Script slow = full(config, self -> assertThat(self.drain()).hasSize(CAPACITY));
        assertThat(slow.ref().trySend("more")).isEqualTo(displaces);
        gate.open();
        slow.join();
        assertThat(slow.ref().trySend("late")).isFalse();
        assertThat(deadLetters).hasSize(displaces ? 1 : 0);
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void aWaitingSendToOnesOwnFullMailboxFailsAtOnce(MailboxConfig config) throws Exception {
        spawn(config, self -> {
                    sendNumbers(self, CAPACITY);
                    assertThat(thrownBy(() -> self.self().send("more")))
                            .isInstanceOf(QueueCapacityExceededException.class)
                            .hasMessageContaining("its own full mailbox");
                    assertThat(self.drain()).isEqualTo(numbers(0, CAPACITY));
                })
                .join();
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void skippedMessagesThatFillTheMailboxFailAnUntimedReceiveUnlessDisplaced(MailboxConfig config) throws Exception {
        boolean displaces = config.policy() == OverflowPolicy.DISPLACE;
        Script actor = spawn(config, self -> {
            sendNumbers(self, CAPACITY);
            assertThat(self.receive(Duration.ZERO, String.class)).isNull();
            if (displaces) {
                assertThat(self.receive(String.class)).isEqualTo("wanted");
            } else {
                assertThat(thrownBy(() -> self.receive(String.class)))
                        .isInstanceOf(QueueCapacityExceededException.class);
            }
            assertThat(self.drain()).isEqualTo(numbers(displaces ? 1 : 0, CAPACITY));
        });
        if (displaces) {
            awaitWaiting(actor, "a message");
            actor.ref().send("wanted");
        }
        actor.join();
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void signalsAndRepliesTakeNoRoom(MailboxConfig config) throws Exception {
        Script server = spawn(self -> AskTest.replyTo(self.receive()).send("reply"));
        spawn(config, self -> {
                    self.watch(server.ref(), exit -> "notice");
                    sendNumbers(self, CAPACITY);
                    assertThat(server.ref().<Object>ask(reply -> reply, LONG)).isEqualTo("reply");
                    server.join();
                    self.self().stop();
                    assertThat(self.receive(String.class)).isEqualTo("notice");
                    for (Object expected : numbers(0, CAPACITY)) {
                        assertThat(self.receive()).isEqualTo(expected);
                    }
                    assertThat(thrownBy(self::receive)).isInstanceOf(InterruptedException.class);
                })
                .join();
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void aFloodedWatcherGetsOneNoticeAndDoesNotHoldUpTheDying(MailboxConfig config) throws Exception {
        Script watched = mortal();
        List<Object> received = new ArrayList<>();
        Script watcher = full(config.withBackoffTime(LONG), self -> receiveUntilStopped(self, received));
        watcher.watch(watched.ref(), ExitMessage::reason);
        Script flood = spawn(self -> sendNumbers(watcher, SENT));
        watched.ref().kill();
        assertThatThrownBy(watched::join).isInstanceOf(ExecutionException.class);
        gate.open();
        flood.join();
        watcher.ref().stop();
        watcher.join();
        assertThat(received).filteredOn(ExitReason.class::isInstance).containsExactly(KILLED);
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void everyMessageIsReceivedOrADeadLetterThoughTheOwnerStopsMidFlood(MailboxConfig config) throws Exception {
        List<Object> received = new ArrayList<>();
        Script owner = spawn(config.withBackoffTime(LONG), self -> receiveUntilStopped(self, received));
        Script other =
                spawn(self -> sendAll(owner.ref(), numbers(SENT, 3 * SENT).toArray()));
        sendNumbers(owner, SENT);
        owner.ref().stop();
        other.join();
        owner.join();
        deadLetters.forEach(letter -> received.add(letter.message()));
        assertThat(received.stream().sorted().toList()).isEqualTo(numbers(0, 3 * SENT));
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void sendersThatNeverWaitStandInLineUpToABound(MailboxConfig config) throws Exception {
        Script slow = full(config.withMaxDeferred(1), Script::drain);
        CompletableFuture<Object> inLine = slow.ref().askAsync(reply -> reply, LONG);
        CompletableFuture<Object> refused = slow.ref().askAsync(reply -> reply, LONG);
        slow.ref().stop();
        assertThat(AskTest.reasonOf(refused)).isEqualTo(AskException.Reason.MAILBOX_FULL);
        gate.open();
        slow.join();
        assertThat(AskTest.reasonOf(inLine)).as("received before the stop").isEqualTo(AskException.Reason.TARGET_DIED);
    }

    private static void receiveUntilStopped(Script self, List<Object> received) throws InterruptedException {
        while (true) {
            try {
                received.add(self.receive());
            } catch (QueueCapacityExceededException overflowed) {
                assertThat(self.chosenMailbox().policy()).isEqualTo(OverflowPolicy.THROW);
            }
        }
    }
}
