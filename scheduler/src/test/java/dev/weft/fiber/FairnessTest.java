package dev.weft.fiber;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FairnessTest extends SchedulerFixture {
    @ParameterizedTest
    @EnumSource
    void busyCarriersServeOutsideSubmissionsTimersAndEachOther(Load load) throws Exception {
        List<AtomicLong> loads = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            loads.add(load.startOn(scheduler));
        }

        for (int round = 0; round < 10; round++) {
            CompletableFuture<String> timer = new CompletableFuture<>();
            scheduler.schedule(Duration.ofMillis(1), () -> timer.complete("fired"));
            assertThat(start(() -> Fiber.await(timer)).get()).isEqualTo("fired");
        }
        loads.forEach(Load::awaitProgress);
    }

    @ParameterizedTest
    @EnumSource
    void aBusyCarrierServesTheBottomOfItsDeque(Load load) throws Exception {
        CompletableFuture<String> buried = new CompletableFuture<>();

        Fiber.start(single, "parent", () -> {
            Fiber.start(() -> buried.complete("ran"));
            Fiber.start(() -> load.run(new AtomicLong()));
        });

        assertThat(buried.get()).isEqualTo("ran");
    }
}
