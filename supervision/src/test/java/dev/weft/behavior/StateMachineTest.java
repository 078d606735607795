package dev.weft.behavior;

import static dev.weft.actor.AskException.Reason.FAILED;
import static dev.weft.actor.AskException.Reason.TARGET_DOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.LifecycleMessage;
import dev.weft.actor.LocalActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StateMachineTest extends BehaviorSuite {
    interface Step {
        String take(Machine machine, String state) throws Exception;
    }

    /** Postponed in every state but the one that it names. */
    record For(String state, Object label) {}

    record Ask(String state, ReplyTo<String> reply) implements Call<String> {}

    /** A string is the state to go to. A state whose name begins with "brief" has a short timeout. */
    class Machine extends StateMachine<String, Object> {
        final AtomicInteger offers = new AtomicInteger();

        Machine() {
            this(MailboxConfig.unbounded());
        }

        Machine(MailboxConfig mailbox) {
            super("machine", mailbox, "a");
        }

        @Override
        protected String handle(String state, Object message) throws Exception {
            offers.incrementAndGet();
            if (message instanceof For wanted) {
                if (!wanted.state().equals(state)) {
                    return postpone();
                }
                pause();
                events.add(wanted.label());
                return state;
            }
            if (message instanceof Ask ask) {
                if (ask.state().isEmpty()) {
                    throw new RefusedException("no such state");
                } else if (!ask.state().equals(state)) {
                    return postpone();
                }
                ask.reply().send("in " + state);
                return state;
            }
            return message instanceof Step step ? step.take(this, state) : (String) message;
        }

        @Override
        protected void onEnter(String state) {
            pause();
            events.add(">" + state);
        }

        @Override
        protected Duration timeoutOf(String state) {
            return state.startsWith("brief") ? SHORT : null;
        }

        @Override
        protected String onTimeout(String state) throws Exception {
            pause();
            return "late";
        }
    }

    private static void send(ActorRef<Object> machine, Object... messages) {
        for (Object message : messages) {
            machine.send(message);
        }
    }

    private static Step step(Step step) {
        return step;
    }

    private static CompletableFuture<String> askIn(String state, ActorRef<Object> machine) {
        return machine.askAsync(reply -> new Ask(state, reply), LONG);
    }

    private Step heldAtTheGate(String next) {
        return (self, state) -> {
            Fiber.await(gate);
            return next;
        };
    }

    @Test
    void postponedMessagesReturnInOrderAheadOfNewerOnes() throws Exception {
        send(spawn(new Machine()), new For("c", 1), new For("b", 2), new For("c", 3), new For("a", 4));
        expect(">a", 4);

        send(spawn(new Machine()), new For("c", 1), new For("b", 2), new For("c", 3), "b", "c", new For("c", 4));
        expect(">a", ">b", 2, ">c", 1, 3, 4);
    }

    @Test
    void aChangeMadeByAPostponedMessageStartsAgainFromTheOldest() throws Exception {
        Step toC = (self, state) -> state.equals("b") ? "c" : self.postpone();

        send(spawn(new Machine()), new For("c", 1), toC, new For("c", 2), "b");

        expect(">a", ">b", ">c", 1, 2);
    }

    @Test
    void anEqualStateIsNoChangeAndOffersNothingAgain() throws Exception {
        Machine machine = new Machine();
        ActorRef<Object> ref = spawn(machine);
        For same = new For("b", 1);

        send(ref, same, same, String.valueOf('a'), new For("a", 2), same, new For("a", 3));

        expect(">a", 2, 3);
        assertThat(machine.offers).hasValue(6);
        ref.send("b");
        expect(">b", 1, 1, 1);
    }

    @Test
    void aMessageCanCauseTheChangeThatItWaitsFor() throws Exception {
        spawn(new Machine()).send(step((self, state) -> {
            events.add("seen in " + state);
            if (state.equals("a")) {
                self.postpone();
            }
            return "b";
        }));

        expect(">a", "seen in a", ">b", "seen in b");
    }

    @Test
    void postponedMessagesAndCallsOutliveACrash() throws Exception {
        ActorRef<Object> machine = supervise("machine", Machine::new);
        send(machine, "c", new For("b", 1), new For("a", 2));
        CompletableFuture<String> call = askIn("b", machine);
        machine.send(step((self, state) -> {
            self.postpone();
            throw new ArithmeticException("boom");
        }));
        send(machine, new For("b", 3), "b");

        expect(">a", ">c", ">a", 2, ">b", 1, 3);
        assertThat(call.get()).isEqualTo("in b");
        assertThat(log.messages("crashed")).hasSize(1);
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void postponedMessagesAreDeadLettersAtTheEnd() throws Exception {
        ActorRef<Object> machine = spawn(new Machine());
        machine.send(new For("b", 1));
        CompletableFuture<String> call = askIn("b", machine);

        machine.stop();

        LocalActor.join(machine);
        assertThat(failureOf(call).reason()).isEqualTo(TARGET_DOWN);
        assertThat(deadLetters)
                .hasSize(2)
                .first()
                .extracting(DeadLetter::message)
                .isEqualTo(new For("b", 1));
    }

    @Test
    void finishingEntersTheLastState() throws Exception {
        Machine machine = new Machine();
        send(spawn(machine), new For("z", 1), step((self, state) -> {
            self.finish();
            return "z";
        }));

        machine.join();
        assertThat(events).containsExactly(">a", ">z");
        assertThat(machine.state()).isEqualTo("z");
        assertThat(deadLetters).hasSize(1);
    }

    @Test
    void aRefusalFailsTheCallAndKeepsTheState() throws Exception {
        ActorRef<Object> machine = spawn(new Machine());
        machine.send("b");

        assertThat(failureOf(askIn("", machine)).reason()).isEqualTo(FAILED);
        assertThat(askIn("b", machine).get()).isEqualTo("in b");
    }

    @Test
    void aStateTimesOutNoSoonerThanItShould() throws Exception {
        long began = System.nanoTime();
        send(spawn(new Machine()), new For("late", 1), "brief");

        expect(">a", ">brief", ">late", 1);
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(SHORT.toNanos());
    }

    @Test
    void aFloodDoesNotPutTheTimeoutOff() throws Exception {
        ActorRef<Object> machine = spawn(new Machine());

        send(machine, "brief", new Step() {
            @Override
            public String take(Machine self, String state) {
                if (state.equals("brief")) {
                    self.self().send(this);
                }
                return state;
            }
        });

        expect(">a", ">brief", ">late");
    }

    @Test
    void aMessageThatCameInTimeBeatsTheTimeoutAndAChangeCancelsIt() throws Exception {
        ActorRef<Object> machine = spawn(new Machine());
        Step outlastTheTimeout = (self, state) -> {
            Fiber.sleep(2 * SHORT.toMillis());
            return state;
        };

        send(machine, heldAtTheGate("brief"), outlastTheTimeout, new For("brief", 1), "b", outlastTheTimeout);
        gate.complete(true);

        expect(">a", ">brief", 1, ">b");
        assertThat(askIn("b", machine).get()).isEqualTo("in b");
        assertThat(askIn("b", machine).get()).isEqualTo("in b");
        assertThat(events).isEmpty();
    }

    @Test
    void stayingAfterATimeoutStartsItAgain() throws Exception {
        long began = System.nanoTime();
        spawn(new Machine() {
                    private int timeouts;

                    @Override
                    protected String onTimeout(String state) {
                        return ++timeouts < 3 ? state : "after " + timeouts;
                    }
                })
                .send("brief");

        expect(">a", ">brief", ">after 3");
        assertThat(System.nanoTime() - began).isGreaterThanOrEqualTo(3 * SHORT.toNanos());
    }

    @Test
    void aTimeoutFreesAMailboxThatIsFullOfPostponedMessages() throws Exception {
        ActorRef<Object> machine = spawn(new Machine(new MailboxConfig(2, OverflowPolicy.BLOCK)));

        send(machine, "brief", new For("late", 1), new For("late", 2), new For("late", 3));

        expect(">a", ">brief", ">late", 1, 2, 3);
    }

    @Test
    void withNoTimeoutSuchAMailboxIsAFailure() {
        ActorRef<Object> machine = spawn(new Machine(new MailboxConfig(2, OverflowPolicy.BLOCK)));

        send(machine, new For("b", 1), new For("b", 2));

        assertThat(crashOf(machine)).isInstanceOf(QueueCapacityExceededException.class);
        assertThat(deadLetters).hasSize(2);
    }

    @Test
    void aPostponedMessageCanBeDisplacedAndAPostponedTimerCancelled() throws Exception {
        ActorRef<Object> machine = spawn(new Machine(new MailboxConfig(3, OverflowPolicy.DISPLACE)) {
            @Override
            protected String handle(String state, Object message) throws Exception {
                String next = super.handle(state, message);
                events.add("offered");
                return next;
            }
        });
        expect(">a");
        for (int number = 1; number <= 3; number++) {
            machine.send(new For("b", number));
            expect("offered");
        }
        machine.send(step((self, state) -> {
            self.startTimer("key", new For("b", "tick"), Duration.ZERO);
            return state;
        }));
        expect("offered", "offered");
        machine.send(step((self, state) -> self.cancelTimer("key") ? "b" : "no timer"));

        expect("offered", ">b", 3, "offered");
        assertThat(askIn("b", machine).get()).isEqualTo("in b");
        assertThat(deadLetters).map(DeadLetter::message).containsExactly(new For("b", 1), new For("b", 2));
    }

    @Test
    void hearsOfAWatchBehindPostponedMessages() throws Exception {
        ActorRef<Object> other = spawn(new Server<>() {});
        Machine machine = new Machine() {
            @Override
            protected Object handleLifecycleMessage(LifecycleMessage message) {
                return ((ExitMessage) message).actor() == other ? "b" : null;
            }
        };
        spawn(machine).send(new For("b", 1));
        machine.watch(other);

        other.stop();

        expect(">a", ">b", 1);
    }

    @Test
    void namesEachMistake() {
        ActorRef<Object> returnsNull = spawn(new Machine());
        returnsNull.send(step((self, state) -> null));
        ActorRef<Object> postponesNothing = spawn(new Machine() {
            @Override
            protected void onEnter(String state) {
                postpone();
            }
        });

        assertThat(crashOf(returnsNull)).hasMessageContainingAll("machine", "returned null");
        assertThat(crashOf(postponesNothing)).hasMessageContaining("no message in hand");
        assertThat(crashOf(spawn(timingOutAfter(SHORT)))).hasMessageContaining("must override onTimeout");
        assertThat(crashOf(spawn(timingOutAfter(SHORT.negated())))).hasMessageContaining("must not be negative");
        assertThatNullPointerException().isThrownBy(() -> timingOutAfter(null)).withMessageContaining("initial");
    }

    private static StateMachine<Duration, Object> timingOutAfter(Duration timeout) {
        return new StateMachine<>(timeout) {
            @Override
            protected Duration handle(Duration state, Object message) {
                return state;
            }

            @Override
            protected Duration timeoutOf(Duration state) {
                return state;
            }
        };
    }
}
