package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.internal.Alias;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.Waits;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AskTest extends ActorSuite {
    /** Enough asks for one to take the frameless path, which a turn that loads classes is too slow for. */
    private static final int WARM = 5;

    @SuppressWarnings("unchecked")
    static ReplyTo<Object> replyTo(Object message) {
        return (ReplyTo<Object>) message;
    }

    static AskException.Reason reasonOf(CompletableFuture<?> future) {
        return ((AskException) thrownBy(future::get).getCause()).reason();
    }

    /** The two ways to ask, which must fail alike. */
    enum Way {
        WAITING,
        ASYNC;

        Object ask(Script target, Duration timeout) throws Exception {
            if (this == WAITING) {
                return target.ref().ask(reply -> reply, timeout);
            }
            try {
                return Fiber.await(target.ref().askAsync(reply -> reply, timeout));
            } catch (ExecutionException failed) {
                throw (AskException) failed.getCause();
            }
        }

        void fails(Script target, Duration timeout, AskException.Reason reason, Throwable cause) {
            AskException failure = (AskException) thrownBy(() -> ask(target, timeout));
            assertThat(failure).hasMessageContaining(target.toString());
            assertThat(failure.reason()).isEqualTo(reason);
            assertThat(failure.getCause()).isSameAs(cause);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theReplyMayBeNullAndOvertakesTheAskersBacklog(Way way) throws Exception {
        Script server = spawn(self -> {
            replyTo(self.receive()).send("first");
            replyTo(self.receive()).send(null);
        });
        run(self -> {
            self.self().send("backlog");
            assertThat(way.ask(server, LONG)).isEqualTo("first");
            assertThat(way.ask(server, LONG)).isNull();
            assertThat(self.drain()).containsExactly("backlog");
        });
    }

    @ParameterizedTest
    @EnumSource
    void aTimedOutRequestStaysQueuedAndItsReplyIsADeadLetter(Way way) throws Exception {
        Script server = spawn(self -> {
            gate.pass();
            ReplyTo<Object> stale = replyTo(self.receive());
            ReplyTo<Object> fresh = replyTo(self.receive());
            assertThat(stale.isExpired()).isTrue();
            assertThat(fresh.isExpired()).isFalse();
            stale.send("stale");
            fresh.send("fresh");
            fresh.send("second");
        });
        Script asker = spawn(self -> {
            way.fails(server, SHORT, AskException.Reason.TIMEOUT, null);
            gate.open();
            assertThat(way.ask(server, LONG)).isEqualTo("fresh");
            server.join();
            assertThat(self.drain()).isEmpty();
        });
        asker.join();
        assertThat(deadLetters)
                .containsExactly(
                        new DeadLetter("stale", asker.ref(), DeadLetter.Reason.LATE_REPLY),
                        new DeadLetter("second", asker.ref(), DeadLetter.Reason.LATE_REPLY));
    }

    @ParameterizedTest
    @EnumSource
    void aDeadTargetFailsItWithTheCause(Way way) throws Exception {
        Script target = mortal();
        end(target, boom);
        run(self -> way.fails(target, LONG, AskException.Reason.TARGET_DOWN, boom));
    }

    @ParameterizedTest
    @EnumSource
    void aTargetThatDiesWithTheRequestFailsItWithTheCause(Way way) throws Exception {
        Script target = spawn(self -> {
            self.receive();
            throw boom;
        });
        run(self -> way.fails(target, LONG, AskException.Reason.TARGET_DIED, boom));
    }

    @ParameterizedTest
    @EnumSource
    void theTargetMayFailIt(Way way) throws Exception {
        Script target = spawn(self -> replyTo(self.receive()).fail(boom));
        run(self -> way.fails(target, LONG, AskException.Reason.FAILED, boom));
    }

    @ParameterizedTest
    @EnumSource
    void aDroppedRequestFailsIt(Way way) throws Exception {
        for (MailboxConfig config :
                bounded(1, OverflowPolicy.DROP, OverflowPolicy.THROW).toList()) {
            Script target = spawn(config, self -> gate.pass());
            target.ref().send("filler");
            run(self -> way.fails(target, LONG, AskException.Reason.MAILBOX_FULL, null));
        }
        assertThat(lost(DeadLetter.Reason.MAILBOX_FULL)).hasSize(4).allMatch(ReplyTo.class::isInstance);
    }

    @ParameterizedTest
    @EnumSource
    void aDisplacedRequestFailsIt(Way way) throws Exception {
        Script target = spawn(new MailboxConfig(1, OverflowPolicy.DISPLACE), self -> gate.pass());
        Script asker = spawn(self -> way.fails(target, LONG, AskException.Reason.MAILBOX_FULL, null));
        awaitWaiting(asker, "");
        target.ref().send("newer");
        asker.join();
    }

    @Test
    void theRequestFunctionMayWaitAndAsk() throws Exception {
        Script server = spawn(self -> {
            replyTo(self.receive()).send("inner");
            List<?> outer = (List<?>) self.receive();
            replyTo(outer.get(0)).send(outer.get(1) + " and outer");
        });
        run(self -> {
            Object answer = server.ref()
                    .ask(
                            reply -> {
                                Strand.yieldNow();
                                Object inner = server.ref().ask(its -> its, LONG);
                                return List.of(reply, inner);
                            },
                            LONG);
            assertThat(answer).isEqualTo("inner and outer");
        });
    }

    @Test
    void underALockItPinsAndSendsOnce() throws Exception {
        pinsOnPurpose = true;
        Script server = counter();
        Lock lock = new ReentrantLock();
        run(self -> {
            for (int count = 0; count < WARM; count++) {
                Strand.yieldNow();
                lock.lock();
                try {
                    Object answer = server.ref().ask(reply -> reply, LONG);
                    assertThat(answer).isEqualTo(count);
                } finally {
                    lock.unlock();
                }
            }
        });
    }

    /** Answers each request with how many came before it. */
    private Script counter() {
        return spawn(self -> {
            for (int count = 0; ; count++) {
                replyTo(self.receive()).send(count);
            }
        });
    }

    /** A dead-letter listener can do the same, when the target ends during the sending. */
    @Test
    void theSendingMayWaitForSomethingElse() throws Exception {
        pinsOnPurpose = true;
        Script server = counter();
        Runnable pause = () -> Waits.pause(SHORT.toNanos());
        ActorRef<Object> alias = new AliasRef<>(new Alias() {
            @Override
            public ActorRef<?> via() {
                return server.ref();
            }

            @Override
            public Object wrap(Object message) {
                List.of(pause).forEach(Runnable::run);
                return message;
            }

            @Override
            public Object wrapStop() {
                throw new UnsupportedOperationException();
            }

            @Override
            public Object wrapKill() {
                throw new UnsupportedOperationException();
            }
        });
        run(self -> {
            for (int count = 0; count < WARM; count++) {
                Strand.yieldNow();
                Object answer = alias.ask(reply -> reply, LONG);
                assertThat(answer).isEqualTo(count);
            }
        });
    }

    @Test
    void aTimeoutIsNeverEarly() throws Exception {
        Script silent = spawn(self -> Strand.sleep(LONG));
        run(self -> {
            Scheduler clock = system.scheduler();
            for (int micros = 100; micros < 3_000; micros += 50) {
                Duration timeout = Duration.ofNanos(micros * 1_000L);
                long began = clock.nanoTime();
                Throwable thrown = thrownBy(() -> silent.ref().ask(reply -> reply, timeout));
                assertThat(clock.nanoTime() - began).isGreaterThanOrEqualTo(timeout.toNanos());
                assertThat(thrown).hasMessageContaining("timed out");
            }
        });
    }

    @Test
    void theTimeoutCoversABlockedSend() throws Exception {
        for (MailboxConfig config :
                bounded(1, OverflowPolicy.BLOCK, OverflowPolicy.BACKOFF).toList()) {
            Script target = spawn(config.withBackoffTime(LONG), self -> {
                self.self().send("filler");
                run(asker -> Way.WAITING.fails(self, SHORT, AskException.Reason.MAILBOX_FULL, null));
                assertThat(self.drain()).containsExactly("filler");
            });
            target.join();
        }
    }

    @Test
    void askingOneselfFailsAtOnceUnlessItIsAsync() throws Exception {
        run(self -> {
            Way.WAITING.fails(self, LONG, AskException.Reason.SELF_ASK, null);
            CompletableFuture<Object> future = self.self().askAsync(reply -> reply, LONG);
            replyTo(self.receive()).send("mine");
            assertThat(Fiber.await(future)).isEqualTo("mine");
            assertThat(self.drain()).isEmpty();
        });
    }

    @Test
    void aDeathTellsReceivedRequestsFromSkippedAndQueuedOnes() {
        Script target = spawn(self -> {
            gate.pass();
            for (int i = 0; i < 20; i++) {
                self.receive();
            }
            self.receive(String.class);
        });
        List<CompletableFuture<Object>> asks = new ArrayList<>();
        for (int i = 0; i < 22; i++) {
            asks.add(target.ref().askAsync(reply -> reply, LONG));
        }
        target.ref().send("end");
        asks.add(target.ref().askAsync(reply -> reply, LONG));
        gate.open();
        List<AskException.Reason> reasons = asks.stream().map(AskTest::reasonOf).toList();
        assertThat(reasons.subList(0, 20)).containsOnly(AskException.Reason.TARGET_DIED);
        assertThat(reasons.subList(20, 23)).containsOnly(AskException.Reason.TARGET_DOWN);
        assertThat(reasons.get(0).neverDelivered()).isFalse();
        assertThat(reasons.get(22).neverDelivered()).isTrue();
    }

    @Test
    void anInterruptCancelsItAndKeepsTheFlag() throws Exception {
        Script target = spawn(self -> gate.pass());
        Script asker = spawn(self -> {
            assertThat(thrownBy(() -> Way.WAITING.ask(target, LONG))).isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
        });
        awaitWaiting(asker, "a reply");
        asker.strand.join().interrupt();
        asker.join();
    }

    @Test
    void aLinkNoticeEndsItAndAWatchNoticeWaits() throws Exception {
        Script silent = spawn(self -> gate.pass());
        Script watched = mortal();
        Script linked = mortal();
        Script asker = spawn(self -> {
            self.watch(watched.ref(), exit -> "watched");
            self.link(linked.ref());
            assertThat(thrownBy(() -> Way.WAITING.ask(silent, LONG)))
                    .isInstanceOf(LifecycleException.class)
                    .hasCause(boom);
            assertThat(self.drain()).containsExactly("watched");
        });
        awaitWaiting(asker, "a reply");
        end(watched, "end");
        end(linked, boom);
        asker.join();
    }

    @Test
    void aLinkNoticeBehindAMessageWaitsItsTurn() throws Exception {
        Script silent = spawn(self -> gate.pass());
        run(self -> {
            self.self().send("earlier");
            self.link(dead().ref());
            Way.WAITING.fails(silent, SHORT, AskException.Reason.TIMEOUT, null);
            assertThat(self.receive()).isEqualTo("earlier");
            assertThat(thrownBy(self::receive)).isInstanceOf(LifecycleException.class);
        });
    }

    @Test
    void aTrappedLinkNoticeIsReceivedOnceAfterIt() throws Exception {
        Script silent = spawn(self -> gate.pass());
        Script dead = dead();
        trapping(self -> {
                    self.link(dead.ref());
                    Way.WAITING.fails(silent, SHORT, AskException.Reason.TIMEOUT, null);
                    assertThat(self.drain()).containsExactly(new Script.Exit(dead.ref(), NO_ACTOR, null));
                })
                .join();
    }

    @Test
    void dependentStagesDoNotRunOnTheReplier() throws Exception {
        Script server = spawn(self -> {
            gate.pass();
            replyTo(self.receive()).send("reply");
        });
        CompletableFuture<Strand> stage =
                server.ref().askAsync(reply -> reply, LONG).thenApply(reply -> Strand.current());
        gate.open();
        assertThat(stage.get()).isNotSameAs(server.strand.get());
    }

    @Test
    void aReplyToACancelledFutureIsADeadLetter() {
        Script server = spawn(self -> {
            gate.pass();
            ReplyTo<Object> reply = replyTo(self.receive());
            assertThat(reply.isExpired()).isTrue();
            reply.send("unwanted");
        });
        server.ref().askAsync(reply -> reply, LONG).cancel(false);
        gate.open();
        await().untilAsserted(
                        () -> assertThat(lost(DeadLetter.Reason.LATE_REPLY)).containsExactly("unwanted"));
    }

    @Test
    void everyReplyThatRacesItsTimeoutIsTheAnswerOrADeadLetter() throws Exception {
        int asks = 1_000;
        Script server = spawn(self -> {
            for (int i = 0; i < asks; i++) {
                replyTo(self.receive()).send(i);
            }
        });
        List<Object> timedOut = new ArrayList<>();
        run(self -> {
            for (int i = 0; i < asks; i++) {
                try {
                    assertThat(Way.WAITING.ask(server, Duration.ofNanos(100L * i)))
                            .isEqualTo(i);
                } catch (AskException timeout) {
                    timedOut.add(i);
                }
            }
        });
        server.join();
        assertThat(lost(DeadLetter.Reason.LATE_REPLY)).isEqualTo(timedOut);
    }
}
