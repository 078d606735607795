package dev.weft.behavior;

import static dev.weft.actor.DeadLetter.Reason.DISPLACED;
import static dev.weft.actor.DeadLetter.Reason.MAILBOX_FULL;
import static dev.weft.actor.DeadLetter.Reason.SENDER_DOWN;
import static dev.weft.testing.Queues.take;
import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.LocalActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Restart;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventSourceTest extends BehaviorSuite {
    /** Crashes on a negative number. */
    static class Listener extends BasicActor<Object, Void> {
        private final BlockingQueue<Object> heard;

        Listener(BlockingQueue<Object> heard, MailboxConfig mailbox) {
            super(mailbox);
            this.heard = heard;
        }

        void begin() throws Exception {}

        @Override
        protected Void doRun() throws Exception {
            begin();
            while (true) {
                Object message = receive();
                if (message instanceof Integer number && number < 0) {
                    throw new ArithmeticException("boom");
                }
                heard.add(message);
            }
        }
    }

    private Listener listener() {
        return new Listener(events, MailboxConfig.unbounded());
    }

    /** Receives nothing until the gate opens. */
    private Listener slow(BlockingQueue<Object> heard, MailboxConfig mailbox) {
        return new Listener(heard, mailbox) {
            @Override
            void begin() throws Exception {
                Fiber.await(gate);
            }
        };
    }

    private Topic<Integer> topic() {
        return new Topic<>(spawn(new EventSource<Integer>()));
    }

    private static ActorRef<Object> subscribed(Topic<Integer> topic, ActorRef<Object> subscriber) {
        topic.subscribe(subscriber).join();
        return subscriber;
    }

    private static void publish(Topic<Integer> topic, int... numbers) {
        for (int number : numbers) {
            topic.publish(number);
        }
    }

    @Test
    void aSubscriberGetsWhatIsPublishedBetweenItsTwoRequestsOnce() throws Exception {
        Topic<Integer> topic = topic();
        ActorRef<Object> listener = spawn(listener());

        List<CompletableFuture<Void>> requests = asClient(() -> {
            topic.publish(1);
            CompletableFuture<Void> first = topic.subscribe(listener);
            topic.publish(2);
            CompletableFuture<Void> again = topic.subscribe(listener);
            topic.publish(3);
            CompletableFuture<Void> last = topic.unsubscribe(listener);
            topic.publish(4);
            assertThat(topic.subscribers(LONG)).isEmpty();
            return List.of(first, again, last);
        });
        listener.send("end");

        expect(2, 3, "end");
        assertThat(requests).allSatisfy(request -> assertThat(request.get()).isNull());
    }

    @Test
    void aFunctionChoosesAndAdaptsEventsAndMayWait() throws Exception {
        Topic<Integer> topic = topic();
        topic.subscribe(spawn(listener()), number -> {
                    pause();
                    return number % 2 == 0 ? "even " + number : null;
                })
                .join();

        publish(topic, 1, 2, 3, 4);

        expect("even 2", "even 4");
    }

    @Test
    void aFunctionThatThrowsEndsOnlyItsOwnSubscription() throws Exception {
        Topic<Integer> topic = topic();
        topic.subscribe(spawn(listener()), number -> {
                    throw new AssertionError("faulty");
                })
                .join();
        ActorRef<Object> sound = subscribed(topic, spawn(listener()));

        publish(topic, 1, 2);

        expect(1, 2);
        assertThat(topic.subscribers(LONG)).containsExactly(sound);
        assertThat(log.records("drops its subscriber"))
                .singleElement()
                .satisfies(entry -> assertThat(entry.getThrown()).hasMessage("faulty"));
    }

    @Test
    void dropsSubscribersThatAreDown() throws Exception {
        Topic<Integer> topic = topic();
        ActorRef<Object> longGone = spawn(listener());
        longGone.stop();
        LocalActor.join(longGone);
        subscribed(topic, longGone);
        subscribed(topic, spawn(listener())).stop();
        subscribed(topic, supervise(ChildSpec.of("once", this::listener).restart(Restart.TEMPORARY)))
                .send(-1);
        ActorRef<Object> alive = subscribed(topic, spawn(listener()));

        eventually().until(() -> topic.subscribers(LONG), List.of(alive)::equals);

        topic.publish(1);
        expect(1);
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void keepsASubscriberThatIsRestarting() throws Exception {
        Topic<Integer> topic = topic();
        AtomicInteger starts = new AtomicInteger();
        ActorRef<Object> listener =
                subscribed(topic, supervise("listener", () -> new Listener(events, MailboxConfig.unbounded()) {
                    @Override
                    protected void init() throws Exception {
                        if (starts.incrementAndGet() == 2) {
                            events.add("restarting");
                            Fiber.await(gate);
                        }
                    }
                }));

        publish(topic, 1, -1, 2);
        expect(1, "restarting");
        publish(topic, 3, -1, 4);
        assertThat(topic.subscribers(LONG)).containsExactly(listener);
        gate.complete(true);

        expect(2, 3, 4);
        publish(topic, 5);
        expect(5);
    }

    @Test
    void subscriptionsOutliveTheSourcesRestartAndAreStillWatched() throws Exception {
        Topic<Integer> topic = new Topic<>(supervise("source", EventSource<Integer>::new));
        ActorRef<Object> first = subscribed(topic, spawn(listener()));
        ActorRef<Object> second = subscribed(topic, spawn(listener()));

        topic.source().stop();
        topic.publish(1);

        expect(1, 1);
        assertThat(topic.subscribers(LONG)).containsExactly(first, second);
        first.stop();
        eventually().until(() -> topic.subscribers(LONG), List.of(second)::equals);
    }

    @Test
    void eachSubscribersPolicyApplies() throws Exception {
        Topic<Integer> topic = topic();
        BlockingQueue<Object> oldest = new LinkedBlockingQueue<>();
        BlockingQueue<Object> newest = new LinkedBlockingQueue<>();
        BlockingQueue<Object> patient = new LinkedBlockingQueue<>();
        MailboxConfig briefly = new MailboxConfig(2, OverflowPolicy.BACKOFF).withBackoffTime(SHORT);
        ActorRef<Object> drop = subscribed(topic, spawn(slow(oldest, new MailboxConfig(2, OverflowPolicy.DROP))));
        ActorRef<Object> displace =
                subscribed(topic, spawn(slow(newest, new MailboxConfig(2, OverflowPolicy.DISPLACE))));
        ActorRef<Object> backoff = subscribed(topic, spawn(slow(patient, briefly)));
        ActorRef<Object> strict = subscribed(topic, spawn(slow(events, new MailboxConfig(2, OverflowPolicy.THROW))));

        publish(topic, 1, 2, 3);

        assertThat(topic.subscribers(LONG)).hasSize(4);
        assertThat(deadLetters)
                .containsExactly(
                        new DeadLetter(3, drop, MAILBOX_FULL),
                        new DeadLetter(1, displace, DISPLACED),
                        new DeadLetter(3, backoff, MAILBOX_FULL),
                        new DeadLetter(3, strict, MAILBOX_FULL));
        gate.complete(true);
        assertThat(take(oldest, 2)).containsExactly(1, 2);
        assertThat(take(newest, 2)).containsExactly(2, 3);
        assertThat(take(patient, 2)).containsExactly(1, 2);
        assertThat(crashOf(strict)).isInstanceOf(QueueCapacityExceededException.class);
    }

    @Test
    void aBlockingSubscriberMissesNothingEvenIfItSubscribesAgainAtEachStart() throws Exception {
        Topic<Integer> topic =
                new Topic<>(spawn(new EventSource<Integer>("source", new MailboxConfig(1, OverflowPolicy.BLOCK))));
        supervise("listener", () -> new Listener(events, new MailboxConfig(1, OverflowPolicy.BLOCK)) {
            @Override
            protected void init() {
                var unused = topic.subscribe(self());
            }
        });

        for (int number = 0; number < 200; number++) {
            publish(topic, number, -1);
        }

        expect(IntStream.range(0, 200).boxed().toArray());
        topic.publish(200);
        expect(200);
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void anEventThatAKillCutsShortIsADeadLetterForThoseWhoMissedIt() throws Exception {
        Topic<Integer> topic = new Topic<>(supervise("source", EventSource<Integer>::new));
        BlockingQueue<Object> late = new LinkedBlockingQueue<>();
        BlockingQueue<Object> last = new LinkedBlockingQueue<>();
        subscribed(topic, spawn(listener()));
        ActorRef<Object> full = subscribed(topic, spawn(slow(late, new MailboxConfig(1, OverflowPolicy.BLOCK))));
        ActorRef<Object> behind = subscribed(topic, spawn(new Listener(last, MailboxConfig.unbounded())));
        publish(topic, 1, 2, 3);
        expect(1, 2);

        topic.source().kill();

        assertThat(take(deadLetters, 2))
                .containsExactly(new DeadLetter(2, full, SENDER_DOWN), new DeadLetter(2, behind, SENDER_DOWN));
        gate.complete(true);
        assertThat(take(late, 2)).containsExactly(1, 3);
        assertThat(take(last, 2)).containsExactly(1, 3);
    }

    @Test
    void aSourceThatIsDownLeavesNobodyWaiting() throws Exception {
        Topic<Integer> topic = topic();
        topic.source().stop();
        LocalActor.join(topic.source());

        topic.publish(1);

        assertThat(deadLetters).map(DeadLetter::message).containsExactly(new EventSource.Publish<>(1));
        assertThat(failureOf(topic.subscribe(spawn(listener()))).reason()).isEqualTo(AskException.Reason.TARGET_DOWN);
    }

    @Test
    @SuppressWarnings("unchecked")
    void badInputFailsItsSenderAlone() {
        Topic<Integer> topic = topic();
        ActorRef<Object> foreign = (ActorRef<Object>) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ActorRef.class}, (proxy, method, arguments) -> "foreign");

        assertThatNullPointerException().isThrownBy(() -> topic.publish(null)).withMessageContaining("event");
        assertThatNullPointerException()
                .isThrownBy(() -> subscribed(topic, null))
                .withMessageContaining("subscriber");
        assertThat(failureOf(topic.subscribe(foreign))).cause().hasMessageContaining("foreign is not the ref");
        assertThat(topic.subscribers(LONG)).isEmpty();
    }
}
