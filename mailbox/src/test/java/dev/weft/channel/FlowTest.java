package dev.weft.channel;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.internal.Engine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;

/** What the Reactive Streams TCK does not ask. */
class FlowTest extends ChannelFixture {
    @Test
    void backPressureReachesThroughBothBridgesAndCancellingLosesNothing() throws Exception {
        Channel<Integer> channel = Channels.newChannel(0);
        SubscriberPort<Integer> port = Channels.newSubscriber(2);
        Channels.newPublisher(channel, scheduler).subscribe(port);

        channel.send(1);
        channel.send(2);
        assertThat(channel.send(3, SHORT)).isFalse();
        assertThat(port.receive()).isEqualTo(1);
        assertThat(port.receive()).isEqualTo(2);
        port.close();

        eventually().until(() -> ((Engine) scheduler).tasks().isEmpty());
        assertThat(channel.trySend(3)).isFalse();
        assertThat(channel.isClosed()).isFalse();
    }

    @Test
    void aCausePassesThroughBothBridgesAfterTheMessages() throws Exception {
        Channel<Integer> channel = holding(1);
        channel.close(boom);
        SubscriberPort<Integer> port = Channels.newSubscriber(8);

        Channels.newPublisher(channel, scheduler).subscribe(port);

        assertThat(port.receive()).isEqualTo(1);
        assertThat(failureOf(start(port::receive))).cause().isSameAs(boom);
    }

    @Test
    void aSubscriberMayWaitAndIsToldWhenTheSchedulerCloses() throws Exception {
        Channel<Integer> seen = holding();
        CompletableFuture<Throwable> error = new CompletableFuture<>();
        Channels.newPublisher(holding(1), scheduler).subscribe(new Flow.Subscriber<>() {
            @Override
            public void onSubscribe(Flow.Subscription subscription) {
                subscription.request(2);
            }

            @Override
            public void onNext(Integer item) {
                try {
                    Fiber.sleep(1);
                    seen.send(item);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }

            @Override
            public void onError(Throwable thrown) {
                error.complete(thrown);
            }

            @Override
            public void onComplete() {
                error.complete(null);
            }
        });
        assertThat(seen.receive()).isEqualTo(1);

        scheduler.close();

        assertThat(error.get()).hasMessageContaining("killed");
    }

    @Test
    void aPublisherThatSendsTooMuchIsCancelledAndReported() {
        SubscriberPort<Integer> port = Channels.newSubscriber(1);
        CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

        port.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long count) {
                List.of(1, 2).forEach(port::onNext);
            }

            @Override
            public void cancel() {
                cancelled.complete(true);
            }
        });

        assertThat(cancelled).isCompleted();
        assertThat(port.tryReceive()).isEqualTo(1);
        assertThat(failureOf(start(port::receive))).hasMessageContaining("more than was requested");
    }
}
