package dev.weft.metrics;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Fiber;
import dev.weft.metrics.Worker.Job;
import dev.weft.remote.Node;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WeftMetricsTest {
    private final MockClock clock = new MockClock();
    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT, new PrometheusRegistry(), clock);
    private final ActorSystem system = ActorSystem.create("shop");

    @AfterEach
    void close() {
        system.close();
        registry.close();
    }

    @Test
    void showsMessagesQueuesCrashesAndDeadLetters() throws Exception {
        new WeftMetrics(system).bindTo(registry);
        ChildSpec<Job> stock = ChildSpec.of("stock", () -> new Worker("stock"));
        ActorRef<Job> ref =
                SupervisorSpec.oneForOne("top").child(stock).start(system).ref(stock);
        ref.send(self -> {
            throw new IllegalStateException("on purpose");
        });
        CompletableFuture<Void> gate = new CompletableFuture<>();
        ref.send(self -> Fiber.await(gate));
        ref.send(self -> {});
        ref.send(self -> {});
        Worker gone = new Worker("gone");
        system.spawn(gone).stop();
        gone.join();
        gone.ref().send(self -> {});

        awaitSeries(Map.of(
                series("actor_messages_total", "top/stock"),
                2.0,
                series("actor_queued", "top/stock"),
                2.0,
                series("actor_alive", "top/stock"),
                1.0,
                series("actor_crashes_total", "top/stock"),
                1.0,
                series("actor_restarts_total", "top/stock"),
                1.0,
                series("actor_alive", "gone"),
                0.0,
                series("actor_dead_letters_total", "gone"),
                1.0,
                "weft_mailbox_longest{system=\"shop\"}",
                2.0,
                "weft_dead_letters_total{reason=\"recipient_down\",system=\"shop\"}",
                1.0,
                "weft_dead_letters_total{reason=\"mailbox_full\",system=\"shop\"}",
                0.0));
        assertThat(registry.scrape())
                .contains("# TYPE weft_actor_messages_total counter", "# TYPE weft_actor_queued gauge")
                .contains("# TYPE weft_actor_mailbox_time_seconds summary", "weft_scheduler_strands{");
        gate.complete(null);
    }

    @Test
    void oneReadingServesAllMetersUntilItIsOld() {
        ActorRef<Job> ref = work("a", 1);
        WeftMetrics.builder(system).maxAge(ofSeconds(5)).build().bindTo(registry);
        Worker.ask(ref, self -> true);
        clock.add(ofMillis(4_999));
        assertThat(parse(registry.scrape())).containsEntry(series("actor_messages_total", "a"), 1.0);
        clock.add(ofMillis(1));
        assertThat(parse(registry.scrape())).containsEntry(series("actor_messages_total", "a"), 2.0);
    }

    @Test
    void sumsTheNamesPastTheLimitAndTheNameless() {
        work("a", 1);
        work("b", 8);
        work("other", 16);
        work("c", 4);
        work(null, 2);
        WeftMetrics.builder(system).maxNames(2).sampleOneIn(1).build().bindTo(registry);
        work("late", 32);
        awaitSeries(Map.of(
                series("actor_messages_total", "b"), 8.0,
                series("actor_messages_total", "c"), 4.0,
                series("actor_messages_total", "other"), 51.0,
                series("actor_alive", "other"), 4.0,
                series("actor_handling_time_seconds_count", "other"), 32.0));
        assertThat(registry.getMeters())
                .extracting(meter -> meter.getId().getTag("actor"))
                .containsOnly("b", "c", "other", null);
    }

    @Test
    void timesTheMailboxAndTheHandlingApart() {
        WeftMetrics.builder(system).sampleOneIn(1).build().bindTo(registry);
        clock.add(ofSeconds(2));
        ActorRef<Job> slow = system.spawn(new Worker("slow"));
        CompletableFuture<Void> gate = new CompletableFuture<>();
        slow.send(self -> {
            Fiber.await(gate);
            Fiber.sleep(30);
        });
        slow.send(self -> {});
        slow.send(self -> {});
        gate.complete(null);
        awaitSeries(Map.of(series("actor_handling_time_seconds_count", "slow"), 3.0));
        assertThat(scrape().get(series("actor_mailbox_time_seconds_sum", "slow")))
                .isGreaterThanOrEqualTo(0.06);
        assertThat(scrape().get(series("actor_handling_time_seconds_sum", "slow")))
                .isGreaterThanOrEqualTo(0.03);
    }

    /** A listener may read a new meter. On a carrier that would deadlock with a scrape, or walk all actors. */
    @Test
    void aSampleRegistersNoMeterThatReadsTheStatistics() {
        Set<Thread> registrars = ConcurrentHashMap.newKeySet();
        registry.config().onMeterAdded(meter -> {
            if (!(meter instanceof Timer)) {
                registrars.add(Thread.currentThread());
            }
        });
        WeftMetrics.builder(system).sampleOneIn(1).build().bindTo(registry);
        work("new", 2);
        scrape();

        assertThat(scrape()).containsEntry(series("actor_messages_total", "new"), 2.0);
        assertThat(registrars).containsExactly(Thread.currentThread());
    }

    @Test
    void samplesOneIn1024ByDefault() {
        new WeftMetrics(system).bindTo(registry);
        ActorRef<Job> busy = system.spawn(new Worker("busy"));
        for (int i = 0; i < 1_024_000; i++) {
            busy.send(self -> {});
        }
        Worker.ask(busy, self -> true);
        // The standard deviation is 32.
        assertThat(scrape().get(series("actor_mailbox_time_seconds_count", "busy")))
                .isBetween(750.0, 1_250.0);
    }

    @Test
    void hostileNamesStayText() {
        String name = "a\"} 1\nweft_forged{b=\"\\<script>";
        try (ActorSystem odd = ActorSystem.create(name)) {
            Worker.ask(odd.spawn(new Worker(name)), self -> true);
            new WeftMetrics(odd).bindTo(registry);
            String escaped = "a\\\"} 1\\nweft_forged{b=\\\"\\\\<script>";
            assertThat(scrape())
                    .containsEntry(
                            "weft_actor_messages_total{actor=\"" + escaped + "\",system=\"" + escaped + "\"}", 1.0);
            assertThat(registry.scrape().lines()).noneMatch(line -> line.startsWith("weft_forged"));
        }
    }

    @Test
    void twoSystemsShareARegistryAndEachRemovesItsOwn() {
        try (ActorSystem second = ActorSystem.create("depot")) {
            work("a", 1);
            ActorRef<Job> far = second.spawn(new Worker("a"));
            WeftMetrics first = WeftMetrics.builder(system).sampleOneIn(1).build();
            WeftMetrics other = new WeftMetrics(second);
            first.bindTo(registry);
            other.bindTo(registry);
            Worker.ask(far, self -> true);
            Worker.ask(far, self -> true);
            assertThat(scrape())
                    .containsEntry(series("actor_messages_total", "a"), 1.0)
                    .containsEntry("weft_actor_messages_total{actor=\"a\",system=\"depot\"}", 2.0);

            Timer timer = registry.get("weft.actor.handling.time")
                    .tags("system", "shop", "actor", "a")
                    .timer();
            first.close();
            work("a", 3);
            work("b", 3);
            assertThat(timer.count()).isZero();
            assertThat(scrape().keySet()).isNotEmpty().allMatch(series -> series.contains("depot"));
            other.close();
            assertThat(registry.getMeters()).isEmpty();
        }
    }

    @Test
    void servesSeveralRegistriesAndOutlivesItsSystem() {
        work("a", 2);
        SimpleMeterRegistry simple = new SimpleMeterRegistry();
        WeftMetrics metrics = new WeftMetrics(system);
        List.of(registry, simple, registry).forEach(metrics::bindTo);
        system.close();
        System.gc();
        assertThat(simple.get("weft.actor.messages")
                        .tag("actor", "a")
                        .functionCounter()
                        .count())
                .isEqualTo(2);
        assertThat(scrape())
                .containsEntry(series("actor_messages_total", "a"), 2.0)
                .containsEntry(series("actor_alive", "a"), 0.0);
    }

    @Test
    void aPeersCountersOutliveItsNode() throws Exception {
        WeftMetrics.builder(system).maxPeers(1).build().bindTo(registry);
        try (ActorSystem far = ActorSystem.create("far")) {
            Node one = Echo.serve(far, () -> "one");
            Node two = Echo.serve(far, () -> "two");
            String peer = "{peer=\"" + one.address() + "\",system=\"shop\"}";
            Node client = Echo.client(system);
            Echo.ask(client, one);
            awaitSeries(Map.of("weft_peer_connected" + peer, 1.0, "weft_peer_queued_bytes" + peer, 0.0));
            Echo.ask(client, two);
            awaitSeries(Map.of("weft_peer_connected{peer=\"other\",system=\"shop\"}", 1.0));
            double sent = scrape().get("weft_peer_sent_total" + peer);
            assertThat(sent).isPositive();

            client.close();
            awaitSeries(Map.of("weft_peer_connected" + peer, 0.0, "weft_peer_sent_total" + peer, sent));
            Echo.ask(Echo.client(system), one);
            awaitSeries(Map.of("weft_peer_connected" + peer, 1.0, "weft_peer_sent_total" + peer, 2 * sent));
        }
    }

    @Test
    void noCounterFallsWhileNamesComeAndGo() throws Exception {
        WeftMetrics.builder(system).maxNames(10).sampleOneIn(2).build().bindTo(registry);
        CompletableFuture<Void> churn = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 1_500; i++) {
                work("visitor-" + i, 2).stop();
            }
        });
        Map<String, Double> before = Map.of();
        do {
            Map<String, Double> now = scrape();
            before.forEach((series, value) -> {
                if (series.contains("_total{")) {
                    assertThat(now.get(series)).as(series).isGreaterThanOrEqualTo(value);
                }
            });
            before = now;
        } while (!churn.isDone());
        churn.get(0, TimeUnit.SECONDS);
        await().untilAsserted(() -> assertThat(scrape().entrySet().stream()
                        .filter(each -> each.getKey().startsWith("weft_actor_messages_total"))
                        .collect(Collectors.summarizingDouble(Map.Entry::getValue)))
                .extracting("count", "sum")
                .containsExactly(11L, 3_000.0));
    }

    @Test
    void refusesWhatCannotWork() {
        WeftMetrics.Builder builder = WeftMetrics.builder(system);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.maxNames(-1))
                .withMessageContaining("maxNames");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.maxPeers(-1))
                .withMessageContaining("maxPeers");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.sampleOneIn(0))
                .withMessageContaining("sampleOneIn");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.maxAge(ofSeconds(0)))
                .withMessageContaining("maxAge");

        WeftMetrics first = builder.build();
        first.bindTo(registry);
        assertThatIllegalStateException()
                .isThrownBy(() -> builder.build().bindTo(registry))
                .withMessageContaining("a name of its own");
        first.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> first.bindTo(registry))
                .withMessageContaining("closed");
        builder.build().bindTo(registry);
        assertThat(scrape()).isNotEmpty();
    }

    private ActorRef<Job> work(String name, int messages) {
        ActorRef<Job> ref = system.spawn(new Worker(name));
        for (int i = 0; i < messages; i++) {
            Worker.ask(ref, self -> true);
        }
        return ref;
    }

    private static String series(String meter, String actor) {
        return "weft_" + meter + "{actor=\"" + actor + "\",system=\"shop\"}";
    }

    private void awaitSeries(Map<String, Double> expected) {
        await().pollInterval(ofMillis(10))
                .untilAsserted(() -> assertThat(scrape()).containsAllEntriesOf(expected));
    }

    private Map<String, Double> scrape() {
        clock.add(ofSeconds(1));
        return parse(registry.scrape());
    }

    /** Throws if a series comes twice. */
    private static Map<String, Double> parse(String page) {
        return page.lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }
}
