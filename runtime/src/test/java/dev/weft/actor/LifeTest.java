package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifeTest extends ActorSuite {
    private final List<Object> steps = new CopyOnWriteArrayList<>();

    private Script hooked(Script.Body init, Script.Body body, Script.Body onStop) {
        return start(new Script(body) {
            @Override
            protected void init() throws Exception {
                init.run(this);
            }

            @Override
            protected void onStop(ExitReason reason) throws Exception {
                steps.add(reason);
                onStop.run(this);
            }
        });
    }

    @Test
    void aCrashIsLoggedEvenIfOnStopNeverReturns() {
        Script actor = start(
                new Script(self -> {
                    throw boom;
                }) {
                    @Override
                    protected void onStop(ExitReason reason) throws InterruptedException {
                        Strand.sleep(LONG);
                    }
                });
        awaitWaiting(actor, "sleep");

        assertThat(log.records("crashed")).singleElement().returns(boom, LogRecord::getThrown);
    }

    @Test
    void restoringTheInterruptFlagAfterAStopDoesNotFailOnStop() throws Exception {
        Script actor = start(
                new Script(self -> {
                    assertThat(thrownBy(self::receive)).isInstanceOf(InterruptedException.class);
                    Thread.currentThread().interrupt();
                }) {
                    @Override
                    protected void onStop(ExitReason reason) throws InterruptedException {
                        Strand.sleep(1);
                    }
                });
        actor.ref().stop();

        assertThat(actor.get()).isEqualTo("done");
    }

    @Test
    void theHooksRunInOrderAndMayWait() throws Exception {
        Script.Body step = self -> {
            Strand.sleep(1);
            steps.add(Strand.current());
        };
        Script actor = hooked(step, step, step);
        assertThat(actor.get()).isEqualTo("done");
        assertThat(actor.get(0, TimeUnit.SECONDS)).isEqualTo("done");
        assertThat(LocalActor.<String>get(actor.ref())).isEqualTo("done");
        assertThat(LocalActor.<String>get(actor.ref(), 0, TimeUnit.SECONDS)).isEqualTo("done");
        Strand strand = actor.strand.get();
        assertThat(steps).containsExactly(strand, strand, NORMAL, strand);
        assertThat(actor.self()).isSameAs(actor.ref());
        assertThat(actor.system()).isSameAs(system);
    }

    @Test
    void nothingRunsAfterAFailedInit() {
        Script actor = hooked(
                self -> {
                    throw new IOException("no");
                },
                self -> steps.add("ran"),
                self -> {});
        assertThatThrownBy(() -> LocalActor.join(actor.ref()))
                .isInstanceOf(ExecutionException.class)
                .hasCauseInstanceOf(IOException.class);
        assertThat(steps).isEmpty();
    }

    @Test
    void aFailureInOnStopFailsTheActorOrJoinsTheCrash() {
        Exception late = new IOException("late");
        Script.Body failing = self -> {
            throw late;
        };
        assertThatThrownBy(hooked(self -> {}, self -> {}, failing)::join).hasCause(late);
        assertThatThrownBy(hooked(
                        self -> {},
                        self -> {
                            throw boom;
                        },
                        failing)::join)
                .hasCause(boom);
        assertThat(boom.getSuppressed()).containsExactly(late);
    }

    @Test
    void timedJoinsTimeOut() throws Exception {
        Script actor = mortal();
        run(self -> {
            assertThat(thrownBy(() -> actor.join(1, TimeUnit.MILLISECONDS))).isInstanceOf(TimeoutException.class);
            assertThat(thrownBy(() -> LocalActor.join(actor.ref(), 1, TimeUnit.MILLISECONDS)))
                    .isInstanceOf(TimeoutException.class);
            assertThat(thrownBy(() -> actor.join(Duration.ofMillis(2)))).hasMessageContaining("within 2 ms");
            assertThat(thrownBy(() -> LocalActor.join(actor.ref(), Duration.ofMillis(3))))
                    .hasMessageContaining("within 3 ms");
            assertThat(thrownBy(self::join))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("own end");
        });
    }

    @Test
    void aCrashIsLoggedOnceWithThePathTheMessagesClassAndTheTrace() {
        end(mortal(), boom);
        assertThat(log.records("crashed")).singleElement().satisfies(record -> {
            assertThat(record.getMessage())
                    .contains("\"script\"", "IllegalStateException")
                    .doesNotContain("boom");
            assertThat(record.getThrown()).isSameAs(boom);
            assertThat(record.getLevel()).isEqualTo(Level.SEVERE);
        });
    }

    @Test
    void stopQueuesBehindEarlierMessagesAndEndsEveryLaterReceive() throws Exception {
        Script server =
                spawn(self -> AskTest.replyTo(self.receive(ReplyTo.class)).send("reply"));
        Script actor = hooked(
                self -> gate.pass(),
                self -> {
                    assertThat(self.receive()).isEqualTo("before");
                    for (Step receive :
                            List.<Step>of(self::receive, self::tryReceive, () -> self.receive(String.class))) {
                        assertThat(thrownBy(receive)).isInstanceOf(InterruptedException.class);
                    }
                    self.receive(LONG);
                },
                self -> steps.add(server.ref().ask(reply -> reply, LONG)));
        actor.ref().send("before");
        actor.ref().stop();
        actor.ref().send("after");
        gate.open();
        assertThat(actor.get()).isNull();
        assertThat(steps).containsExactly(SHUTDOWN, "reply");
        assertThat(deadLetters).containsExactly(new DeadLetter("after", actor.ref(), DeadLetter.Reason.RECIPIENT_DOWN));
    }

    @Test
    void stopEndsASelectiveReceiveAndWhatWasSkippedIsLost() throws Exception {
        Script actor = spawn(self -> self.receive(String.class));
        actor.ref().send(1);
        actor.ref().stop();
        actor.join();
        assertThat(lost(DeadLetter.Reason.RECIPIENT_DOWN)).containsExactly(1);
    }

    @Test
    void aStoppedActorEndsWithShutdownThoughItReturnsOrReceivesInOnStop() throws Exception {
        Script actor = hooked(self -> {}, self -> thrownBy(self::receive), Script::drain);
        trapping(self -> {
                    self.watch(actor.ref());
                    actor.ref().stop();
                    assertThat(self.nextExit().reason()).isEqualTo(SHUTDOWN);
                })
                .join();
        assertThat(actor.get()).isEqualTo("done");
    }

    @Test
    void killEndsEveryKindOfWaitWithAnError() {
        Script full = spawn(new MailboxConfig(1, OverflowPolicy.BLOCK), self -> gate.pass());
        full.ref().send("filler");
        Script silent = spawn(self -> gate.pass());
        List<Script.Body> waits = List.of(
                Script::receive,
                self -> self.receive(LONG),
                self -> self.receive(String.class),
                self -> full.ref().send("more"),
                self -> silent.ref().ask(reply -> reply, LONG),
                self -> silent.join(),
                self -> Strand.sleep(LONG),
                self -> Strand.park(),
                self -> gate.pass());
        for (Script.Body wait : waits) {
            Script actor = spawn(self -> steps.add(thrownBy(() -> wait.run(self))));
            awaitWaiting(actor, "");
            actor.ref().kill();
            assertThatThrownBy(actor::join).hasMessageContaining("Killed");
        }
        assertThat(steps).hasSameSizeAs(waits).hasOnlyElementsOfType(Error.class);
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void aKilledActorCanNeitherSendNorReceive() {
        Script other = mortal();
        Script actor = hooked(
                self -> {},
                self -> {
                    self.self().send("backlog");
                    self.self().kill();
                    List<Step> calls = List.of(
                            self::receive,
                            self::tryReceive,
                            () -> other.ref().send("send"),
                            () -> other.ref().trySend("trySend"),
                            () -> other.ref().ask(reply -> reply, LONG),
                            () -> other.ref().askAsync(reply -> reply, LONG).cancel(false));
                    for (Step call : calls) {
                        steps.add(thrownBy(call) instanceof Error);
                    }
                },
                self -> {});
        assertThatThrownBy(actor::join).isInstanceOf(ExecutionException.class);
        assertThat(steps).containsExactly(true, true, true, true, true, true, KILLED);
        assertThat(deadLetters).extracting(DeadLetter::message).containsExactly("backlog");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void killInterruptsACallThatBlocksAThread(boolean supported) throws Exception {
        CountDownLatch began = new CountDownLatch(1);
        CompletableFuture<Throwable> ended = new CompletableFuture<>();
        Callable<Boolean> call = () -> {
            began.countDown();
            return ended.complete(thrownBy(new CountDownLatch(1)::await));
        };
        Script actor = spawn(self -> steps.add(supported ? Fiber.blocking(call) : call.call()));
        began.await();
        actor.ref().kill();
        assertThat(ended.get()).isInstanceOf(InterruptedException.class);
        assertThatThrownBy(actor::join).hasMessageContaining("Killed");
    }

    @Test
    void anActorThatOutlastsTheGraceTimeIsDeclaredDeadAndCutOff() throws Exception {
        use(ActorSystem.builder("impatient").killGrace(SHORT));
        CompletableFuture<Boolean> asked = new CompletableFuture<>();
        CompletableFuture<Throwable> afterwards = new CompletableFuture<>();
        Script stubborn = spawn(self -> {
            self.register("stubborn");
            self.receive();
            asked.complete(true);
            gate.passStubbornly();
            afterwards.complete(thrownBy(self::receive));
        });
        CompletableFuture<Object> ask = stubborn.ref().askAsync(reply -> reply, LONG);
        stubborn.ref().send("backlog");
        asked.get();
        stubborn.ref().kill();
        assertThatThrownBy(stubborn::join).hasMessageContaining("Killed");
        assertThat(AskTest.reasonOf(ask)).isEqualTo(AskException.Reason.TARGET_DIED);
        assertThat(system.lookup("stubborn")).isEmpty();
        assertThat(lost(DeadLetter.Reason.RECIPIENT_DOWN)).containsExactly("backlog");
        assertThat(log.messages("declared dead")).singleElement().asString().contains("\"script\"");
        gate.open();
        assertThat(afterwards.get()).isInstanceOf(Error.class);
    }

    @Test
    void stopAndKillDoNothingToTheDead() throws Exception {
        Script dead = dead();
        dead.ref().stop();
        dead.ref().kill();
        assertThat(dead.get()).isEqualTo("done");
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void namesAreFoundUntilTheEnd() {
        Script actor = mortal();
        actor.register("one");
        actor.register("one");
        actor.register("two");
        assertThat(system.lookup("one")).contains(actor.ref());
        assertThat(system.lookup("two")).contains(actor.ref());
        end(actor, boom);
        assertThat(system.lookup("two")).isEmpty();
        assertThatThrownBy(() -> actor.register("three")).hasMessageContaining("has ended");
        Script next = mortal();
        next.register("one");
        assertThat(system.lookup("one")).contains(next.ref());
    }
}
