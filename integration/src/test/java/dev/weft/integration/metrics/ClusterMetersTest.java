package dev.weft.integration.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.ClusterBuilder;
import dev.weft.cluster.EmbeddedZooKeeper;
import dev.weft.cluster.EntitySpec;
import dev.weft.cluster.SingletonSpec;
import dev.weft.metrics.WeftMetrics;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterMetersTest {
    private static final Duration LONG = Duration.ofSeconds(30);
    private static final EntitySpec<String> ACCOUNTS = EntitySpec.of("accounts", String.class, lease -> new Sink())
            .shards(4)
            .role("host");
    private static final SingletonSpec<String> CLERK =
            SingletonSpec.of("a \"clerk\"", String.class, lease -> new Sink());

    private final MockClock clock = new MockClock();
    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT, new PrometheusRegistry(), clock);
    private final ActorSystem front = ActorSystem.create("front");
    private final ActorSystem back = ActorSystem.create("back");
    private EmbeddedZooKeeper zooKeeper;

    @BeforeEach
    void start() throws Exception {
        zooKeeper = EmbeddedZooKeeper.start();
        new WeftMetrics(front).bindTo(registry);
        new WeftMetrics(back).bindTo(registry);
    }

    @AfterEach
    void close() throws Exception {
        front.close();
        back.close();
        zooKeeper.close();
        registry.close();
    }

    @Test
    void followMembersShardsEntitiesAndBuffers() throws Exception {
        Cluster cluster = bank(front).entities(ACCOUNTS).singleton(CLERK).join();
        for (int i = 0; i < 5; i++) {
            cluster.entities(ACCOUNTS).ref("ann").send("waits for a host");
        }
        awaitLines(
                "weft_cluster_members{cluster=\"bank\",system=\"front\"} 1.0",
                "weft_cluster_in_touch{cluster=\"bank\",system=\"front\"} 1.0",
                "weft_cluster_lapses_total{cluster=\"bank\",system=\"front\"} 0.0",
                "weft_cluster_shards_held{cluster=\"bank\",kind=\"a \\\"clerk\\\"\",system=\"front\"} 1.0",
                ofAccounts("shards", "front", 4),
                ofAccounts("shards_held", "front", 0),
                ofAccounts("buffered", "front", 5));

        Cluster host = bank(back).entities(ACCOUNTS).roles("host").join();
        cluster.entities(ACCOUNTS).ref("bob").send("hello");
        awaitLines(
                "weft_cluster_members{cluster=\"bank\",system=\"front\"} 2.0",
                ofAccounts("buffered", "front", 0),
                ofAccounts("shards_held", "back", 4),
                ofAccounts("entities", "back", 2));

        host.close();
        awaitLines(
                "weft_cluster_members{cluster=\"bank\",system=\"front\"} 1.0",
                "weft_cluster_in_touch{cluster=\"bank\",system=\"back\"} 0.0",
                ofAccounts("shards_held", "back", 0),
                ofAccounts("entities", "back", 0));
    }

    @Test
    void showALapse() throws Exception {
        bank(front).leaseTimeout(Duration.ofSeconds(6)).join();
        zooKeeper.close();
        awaitLines(
                "weft_cluster_in_touch{cluster=\"bank\",system=\"front\"} 0.0",
                "weft_cluster_lapses_total{cluster=\"bank\",system=\"front\"} 1.0");
    }

    @Test
    void sumTheKindsPastTheLimit() throws Exception {
        ClusterBuilder builder = bank(front);
        for (int i = 0; i < 103; i++) {
            builder.entities(EntitySpec.of("kind" + i, String.class, lease -> new Sink())
                    .shards(2)
                    .role("absent"));
        }
        builder.join();
        awaitLines("weft_cluster_shards{cluster=\"bank\",kind=\"other\",system=\"front\"} 6.0");
        assertThat(registry.find("weft.cluster.shards").gauges()).hasSize(101);
    }

    private ClusterBuilder bank(ActorSystem system) {
        return Cluster.builder(system, "bank", zooKeeper.connectString()).leaseTimeout(LONG);
    }

    private static String ofAccounts(String meter, String system, double value) {
        return "weft_cluster_" + meter + "{cluster=\"bank\",kind=\"accounts\",system=\"" + system + "\"} " + value;
    }

    private void awaitLines(String... lines) {
        await().pollInterval(Duration.ofMillis(10)).atMost(LONG).untilAsserted(() -> {
            clock.add(Duration.ofSeconds(1));
            List<String> scraped = registry.scrape()
                    .lines()
                    .filter(line -> line.startsWith("weft_cluster"))
                    .toList();
            assertThat(scraped).contains(lines);
        });
    }

    private static final class Sink extends BasicActor<String, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                receive();
            }
        }
    }
}
