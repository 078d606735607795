package dev.weft.behavior;

import static dev.weft.actor.AskException.Reason.FAILED;
import static dev.weft.actor.AskException.Reason.TARGET_DIED;
import static dev.weft.actor.AskException.Reason.TARGET_DOWN;
import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Fiber;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ServerTest extends BehaviorSuite {
    interface Request {}

    record Add(int amount) implements Request {}

    record Take(int amount, ReplyTo<Integer> reply) implements Request, Call<Integer> {}

    record AwaitAdd(ReplyTo<String> reply) implements Request, Call<String> {}

    record Run(Server.IdleHandler code) implements Request {}

    record Unknown(ReplyTo<String> reply) implements Request, Call<String> {}

    class Counter extends Server<Request> {
        private final List<ReplyTo<String>> waiting = new ArrayList<>();
        private int count;

        Counter() {
            onCall(Take.class, this::takeOut);
            onCallLater(AwaitAdd.class, call -> waiting.add(call.reply()));
            onCast(Add.class, this::add);
            onCast(Run.class, run -> run.code().handle());
        }

        private int takeOut(Take take) {
            pause();
            if (take.amount() > count) {
                throw new RefusedException("only " + count);
            }
            count -= take.amount();
            return count;
        }

        private void add(Add add) {
            pause();
            count += add.amount();
            for (ReplyTo<String> reply : waiting) {
                reply.send("now " + count);
            }
            waiting.clear();
        }

        @Override
        protected void onStop(ExitReason reason) {
            events.add(reason.getClass().getSimpleName());
        }
    }

    private static CompletableFuture<Integer> takeAsync(ActorRef<Request> counter, int amount) {
        return counter.askAsync(reply -> new Take(amount, reply), LONG);
    }

    @Test
    void callsAndCastsKeepTheirOrderAndMayWait() throws Exception {
        ActorRef<Request> counter = spawn(new Counter());

        int left = asClient(() -> {
            counter.send(new Add(5));
            counter.send(new Add(2));
            return counter.<Integer>ask(reply -> new Take(3, reply), LONG);
        });

        assertThat(left).isEqualTo(4);
    }

    @Test
    void servesOthersBeforeALaterReply() throws Exception {
        ActorRef<Request> counter = spawn(new Counter());
        CompletableFuture<String> later = counter.askAsync(AwaitAdd::new, LONG);

        assertThat(takeAsync(counter, 0).get()).isZero();
        assertThat(later).isNotDone();
        counter.send(new Add(2));
        assertThat(later.get()).isEqualTo("now 2");
    }

    @Test
    void aRefusalReachesTheCallerAndSparesTheServer() throws Exception {
        ActorRef<Request> counter = spawn(new Counter());
        counter.send(new Add(2));

        AskException failure = failureOf(takeAsync(counter, 3));

        assertThat(failure.reason()).isEqualTo(FAILED);
        assertThat(failure).cause().isInstanceOf(RefusedException.class).hasMessage("only 2");
        assertThat(takeAsync(counter, 1).get()).isOne();
        assertThat(log.messages("crashed")).isEmpty();
    }

    @Test
    void aRefusalWithNoCallerIsACrash() {
        ActorRef<Request> counter = spawn(new Counter());
        counter.send(new Run(() -> {
            throw new RefusedException("to nobody");
        }));

        assertThat(crashOf(counter)).hasMessage("to nobody");
    }

    @Test
    void aCrashFailsTheDeferredCallsAndKeepsTheQueuedOnes() throws Exception {
        ActorRef<Request> counter = supervise("counter", Counter::new);
        counter.send(new Add(9));
        List<CompletableFuture<String>> deferred =
                List.of(counter.askAsync(AwaitAdd::new, LONG), counter.askAsync(AwaitAdd::new, LONG));
        counter.send(new Run(() -> {
            Fiber.await(gate);
            throw new ArithmeticException("boom");
        }));
        counter.send(new Add(2));
        CompletableFuture<Integer> queued = takeAsync(counter, 1);

        gate.complete(true);

        assertThat(deferred).map(BehaviorSuite::failureOf).allSatisfy(failure -> {
            assertThat(failure.reason()).isEqualTo(TARGET_DIED);
            assertThat(failure).cause().hasMessage("boom");
        });
        assertThat(queued.get()).isOne();
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void goesIdleOnceForEachQuietSpellAndNeverEarly() throws Exception {
        ActorRef<Request> counter = spawn(new Counter() {
            @Override
            protected void init() {
                onIdle(SHORT, () -> {
                    pause();
                    events.add(System.nanoTime());
                });
            }
        });
        assertThat(take(events, 1)).hasSize(1);
        awaitSeveralTimeouts();
        assertThat(events).isEmpty();

        long sent = System.nanoTime();
        counter.send(new Add(1));

        assertThat((Long) take(events, 1).get(0) - sent).isGreaterThanOrEqualTo(SHORT.toNanos());
    }

    @Test
    void anIdleHandlerCanSetTheNextStage() throws Exception {
        spawn(new Counter() {
            @Override
            protected void init() {
                onIdle(SHORT, () -> {
                    events.add("dozing");
                    onIdle(SHORT, this::finish);
                });
            }
        });

        expect("dozing", "Normal");
    }

    /** Lets a second server go idle after a longer time, on the same clock. */
    private void awaitSeveralTimeouts() throws Exception {
        LocalActor.join(spawn(new Server<>() {
            @Override
            protected void init() {
                onIdle(SHORT.multipliedBy(5), this::finish);
            }
        }));
    }

    @Test
    void isNotIdleWhileMessagesAreQueued() throws Exception {
        ActorRef<Request> counter = spawn(new Counter() {
            @Override
            protected void init() throws Exception {
                Fiber.await(gate);
                onIdle(Duration.ZERO, this::finish);
            }
        });
        counter.send(new Add(3));
        CompletableFuture<Integer> left = takeAsync(counter, 1);
        gate.complete(true);

        assertThat(left.get()).isEqualTo(2);
        expect("Normal");
    }

    @Test
    void finishingLeavesNoCallerWaiting() throws Exception {
        Counter server = new Counter();
        ActorRef<Request> counter = spawn(server);
        CompletableFuture<String> deferred = counter.askAsync(AwaitAdd::new, LONG);
        counter.send(new Run(() -> {
            Fiber.await(gate);
            server.finish();
        }));
        CompletableFuture<Integer> queued = takeAsync(counter, 0);

        gate.complete(true);

        expect("Normal");
        assertThat(failureOf(deferred).reason()).isEqualTo(TARGET_DIED);
        assertThat(failureOf(queued).reason()).isEqualTo(TARGET_DOWN);
        assertThat(take(deadLetters, 1).get(0).message()).isInstanceOf(Take.class);
    }

    @Test
    void aTimersMessageIsACast() throws Exception {
        Counter server = new Counter();
        ActorRef<Request> counter = spawn(server);
        CompletableFuture<String> later = counter.askAsync(AwaitAdd::new, LONG);

        counter.send(new Run(() -> server.startTimer("key", new Add(4), SHORT)));

        assertThat(later.get()).isEqualTo("now 4");
    }

    @Test
    void aMessageWithNoHandlerIsNamed() {
        AskException failure = failureOf(spawn(new Counter()).<String>askAsync(Unknown::new, LONG));

        assertThat(failure).cause().hasMessageContainingAll("Counter", "no handler", "Unknown", "onCall");
    }

    @Test
    void refusesHandlersThatMakeNoSense() {
        Counter server = new Counter();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.onCast(Add.class, add -> {}))
                .withMessageContainingAll("Counter", "Add would never run");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.onCast(Unknown.class, call -> {}))
                .withMessageContainingAll("Unknown is a call", "onCallLater");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.onIdle(SHORT.negated(), () -> {}))
                .withMessageContaining("must not be negative");
        assertThatNullPointerException()
                .isThrownBy(() -> server.onCall(Unknown.class, null))
                .withMessageContaining("handler");
    }

    @Test
    void aWiderCastHandlerTakesWhatTheEarlierOnesLeaveButNoCall() throws Exception {
        record Other() implements Request {}
        record Late(ReplyTo<String> reply) implements Request, Call<String> {}
        Counter server = new Counter();
        server.onCast(Request.class, other -> events.add(other.getClass()));
        server.onCall(Late.class, call -> "answered");
        ActorRef<Request> counter = spawn(server);

        counter.send(new Add(1));
        counter.send(new Other());

        assertThat(counter.<String>ask(Late::new, LONG)).isEqualTo("answered");
        assertThat(failureOf(counter.<String>askAsync(Unknown::new, LONG)))
                .cause()
                .hasMessageContaining("no handler");
        expect(Other.class, "Failed");
    }
}
