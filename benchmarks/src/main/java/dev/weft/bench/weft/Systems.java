package dev.weft.bench.weft;

import dev.weft.actor.ActorSystem;
import dev.weft.metrics.WeftMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/** Makes the measured systems. With {@code -Dweft.bench.meters=true} each is bound to a Prometheus registry. */
final class Systems {
    private Systems() {}

    static ActorSystem create(String name) {
        ActorSystem system = ActorSystem.create(name);
        if (Boolean.getBoolean("weft.bench.meters")) {
            new WeftMetrics(system).bindTo(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT));
        }
        return system;
    }
}
