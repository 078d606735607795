package dev.weft.integration.simulated;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.supervision.Storm;
import dev.weft.testkit.Simulation;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each seed has its own tree and faults, as well as its own order. */
class SimulatedStressTest {
    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void everyMessageIsAccountedForAndNoActorIsOrphaned() {
        Simulation.defaults().seeds(Integer.getInteger("weft.seeds", 300)).run(kit -> {
            kit.allowCrash(IOException.class);
            kit.allowCrash(IllegalStateException.class);
            kit.allowCrash(QueueCapacityExceededException.class);
            new Storm(kit.system(), 200).run(kit.seed() / 2);
        });
    }
}
