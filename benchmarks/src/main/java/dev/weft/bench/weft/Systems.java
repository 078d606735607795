package dev.weft.bench.weft;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.metrics.WeftMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/**
 * Makes the measured systems. With {@code -Dweft.bench.meters=true} each is bound to a Prometheus registry, and
 * {@code -Dweft.bench.carriers=N} replaces the default number of carriers.
 */
final class Systems {
    private Systems() {}

    static ActorSystem create(String name) {
        ActorSystem.Builder builder = ActorSystem.builder(name);
        String carriers = System.getProperty("weft.bench.carriers");
        if (carriers != null) {
            builder.scheduler(SchedulerConfig.defaults().withCarriers(Integer.parseInt(carriers)));
        }
        ActorSystem system = builder.build();
        if (Boolean.getBoolean("weft.bench.meters")) {
            new WeftMetrics(system).bindTo(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT));
        }
        return system;
    }
}
