package dev.weft.fiber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerConfigTest extends SchedulerFixture {
    private final SchedulerConfig defaults = SchedulerConfig.defaults();

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, 0, 16_001})
    void refusesABadCountByName(int count) {
        assertThatThrownBy(() -> defaults.withCarriers(count)).hasMessageContainingAll("carriers", "is " + count);
        assertThatThrownBy(() -> defaults.withMaxPinned(count)).hasMessageContaining("maxPinned");
        assertThatThrownBy(() -> defaults.withMaxSpares(count)).hasMessageContaining("maxSpares");
        assertThatThrownBy(() -> defaults.withMaxBlocking(count)).hasMessageContaining("maxBlocking");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0})
    void refusesAWarningTimeThatIsNotPositive(int millis) {
        assertThatThrownBy(() -> defaults.withStuckWarning(Duration.ofMillis(millis)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("stuckWarning");
    }

    @Test
    void theLargestSettingsWork() throws Exception {
        SchedulerConfig largest = defaults.withCarriers(16_000)
                .withMaxPinned(15_999)
                .withMaxSpares(15_998)
                .withMaxBlocking(15_997)
                .withStuckWarning(Duration.ofSeconds(Long.MAX_VALUE));

        assertThat(List.of(largest.carriers(), largest.maxPinned(), largest.maxSpares(), largest.maxBlocking()))
                .containsExactly(16_000, 15_999, 15_998, 15_997);
        assertThat(Fiber.start(schedulers.with(largest), "one", () -> 1).get()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void threadsHaveTheContextClassLoaderOfTheSchedulersMaker(StrandKind kind) throws Exception {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        ClassLoader makers = new ClassLoader(original) {};
        Scheduler made;
        Thread.currentThread().setContextClassLoader(makers);
        try {
            made = schedulers.withCarriers(1);
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
        Callable<ClassLoader> loader = () -> Thread.currentThread().getContextClassLoader();

        assertThat(kind.start(made, loader).get()).isSameAs(makers);
        assertThat(kind.start(made, () -> Fiber.blocking(loader)).get()).isSameAs(makers);
    }
}
