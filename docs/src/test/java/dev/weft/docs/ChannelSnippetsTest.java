package dev.weft.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.DoubleChannel;
import dev.weft.channel.ReceivePort;
import dev.weft.channel.Select;
import dev.weft.channel.SubscriberPort;
import dev.weft.channel.TickerPort;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;

/** Runs the code on the page of the channels. */
class ChannelSnippetsTest {
    private final Channel<String> words = Channels.newChannel(-1);
    private final Channel<String> alerts = Channels.newChannel(0);
    private final Channel<String> log = Channels.newChannel(0);

    @Test
    void aFiberSendsToAThread() throws Exception {
        List<String> basket = new ArrayList<>();

        Channel<String> lines = Channels.newChannel(16);
        Fiber.start(() -> {
            try (lines) {
                lines.send("tea");
                lines.send("milk");
            }
            return null;
        });
        for (String line = lines.receive(); line != null; line = lines.receive()) {
            basket.add(line);
        }

        assertThat(basket).containsExactly("tea", "milk");
    }

    @Test
    void select() throws Exception {
        Channel<String> orders = Channels.newChannel(1);
        Channel<Integer> invoices = Channels.newChannel(1);

        String outcome = Select.fair(
                Select.receive(orders, order -> "took " + order),
                Select.send(invoices, 42, () -> "billed"),
                Select.timeout(Duration.ofMillis(10), () -> "idle"));

        assertThat(outcome).isEqualTo("billed");
    }

    private final class Logger extends BasicActor<String, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            ReceivePort<String> both = Channels.merge(mailbox(), alerts);
            while (true) {
                log.send(both.receive());
            }
        }
    }

    @Test
    void aMailboxAndAChannel() throws Exception {
        try (ActorSystem system = ActorSystem.create("logging")) {
            ActorRef<String> logger = system.spawn(new Logger());

            logger.send("mail");
            assertThat(log.receive()).isEqualTo("mail");
            alerts.send("alert");
            assertThat(log.receive()).isEqualTo("alert");
        }
    }

    @Test
    void transforms() throws Exception {
        List.of("tea", "", "milk").forEach(words::trySend);

        ReceivePort<Integer> lengths = Channels.map(Channels.filter(words, word -> !word.isEmpty()), String::length);
        ReceivePort<Integer> totals = Channels.reduce(lengths, Integer::sum, 0);

        assertThat(List.of(totals.receive(), totals.receive())).containsExactly(3, 7);
    }

    @Test
    void ticker() throws Exception {
        DoubleChannel prices = Channels.newDoubleChannel(2, OverflowPolicy.DISPLACE);
        TickerPort<Double> screen = Channels.newTickerConsumerFor(prices);
        for (double price = 1; price <= 5; price++) {
            prices.send(price);
        }
        Double shown = screen.receive(); // 4.0, and screen.missed() is 3

        assertThat(shown).isEqualTo(4.0);
        assertThat(screen.missed()).isEqualTo(3);
    }

    @Test
    void flow() throws Exception {
        try (Scheduler scheduler = Scheduler.forkJoin("flow", SchedulerConfig.defaults())) {
            Flow.Publisher<String> publisher = Channels.newPublisher(words, scheduler);
            SubscriberPort<String> received = Channels.newSubscriber(16);
            publisher.subscribe(received);

            words.send("tea");
            assertThat(received.receive()).isEqualTo("tea");
        }
    }
}
