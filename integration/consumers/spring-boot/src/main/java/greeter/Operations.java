package greeter;

import dev.weft.actor.ActorSystem;
import dev.weft.metrics.WeftMetrics;
import dev.weft.supervision.Supervisor;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the actuator shows of the actors. */
@Configuration
class Operations {
    @Bean
    WeftMetrics meters(ActorSystem system) {
        return new WeftMetrics(system);
    }

    @Bean
    HealthIndicator tree(Supervisor root) {
        return () -> {
            var health = root.health();
            Status status = switch (health.status()) {
                case UP -> Status.UP;
                case RESTARTING -> Status.OUT_OF_SERVICE;
                case GAVE_UP, STOPPED -> Status.DOWN;
            };
            return Health.status(status).withDetail("root", health).build();
        };
    }
}
