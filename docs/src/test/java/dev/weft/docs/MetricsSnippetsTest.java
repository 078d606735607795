package dev.weft.docs;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.metrics.Propagation;
import dev.weft.metrics.WeftMetrics;
import io.micrometer.context.ContextRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.Tracer;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** The snippets of metrics.md. */
class MetricsSnippetsTest {
    record Price(String item, ReplyTo<Integer> reply) {}

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final ObservationRegistry observations = ObservationRegistry.create();

    class Catalogue extends BasicActor<Price, String> {
        Catalogue() {
            super("catalogue");
        }

        @Override
        protected String doRun() throws InterruptedException {
            receive().reply().send(3);
            return MDC.get("actor") + " in "
                    + observations.getCurrentObservation().getContext().getName();
        }
    }

    class Till extends BasicActor<Void, Integer> {
        private final ActorRef<Price> catalogue;

        Till(ActorRef<Price> catalogue) {
            this.catalogue = catalogue;
        }

        @Override
        protected Integer doRun() {
            int price;
            Observation pricing = Observation.start("pricing", observations);
            try (Observation.Scope scope = pricing.openScope()) {
                price = catalogue.ask(reply -> new Price("tea", reply), ofSeconds(5));
            } finally {
                pricing.stop();
            }
            return price;
        }
    }

    @Test
    void binding() {
        try (ActorSystem system = ActorSystem.create("shop")) {
            system.spawn(new Catalogue());
            WeftMetrics metrics = new WeftMetrics(system);
            metrics.bindTo(registry);
            assertThat(registry.get("weft.actor.alive")
                            .tag("actor", "catalogue")
                            .gauge()
                            .value())
                    .isEqualTo(1);
            metrics.close();
            assertThat(registry.getMeters()).isEmpty();
        }
    }

    @Test
    void settings() {
        try (ActorSystem system = ActorSystem.create("shop")) {
            WeftMetrics metrics =
                    WeftMetrics.builder(system).maxNames(20).sampleOneIn(16).build();
            metrics.bindTo(registry);
            assertThat(registry.find("weft.actor.mailbox.time").timers()).hasSize(1);
        }
    }

    @Test
    void context() throws Exception {
        Tracer tracer = Tracer.NOOP;
        observations.observationConfig().observationHandler(context -> true);
        ActorSystem system = new Propagation()
                .mdc("request")
                .threadLocals(ContextRegistry.getInstance())
                .traces(tracer)
                .addTo(ActorSystem.builder("shop"))
                .build();
        try (system) {
            Catalogue catalogue = new Catalogue();
            Till till = new Till(system.spawn(catalogue));
            system.spawn(till);
            assertThat(till.get()).isEqualTo(3);
            assertThat(catalogue.get()).isEqualTo("catalogue in pricing");
        }
    }
}
