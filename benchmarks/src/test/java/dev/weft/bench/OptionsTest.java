package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @Test
    void runsEverythingByDefault() {
        Options options = Options.parse();
        assertThat(options.workloads()).containsExactly(Workload.values());
        assertThat(options.contenders()).containsExactly(Contender.values());
    }

    @Test
    void mixesOptionsAndWorkloads() {
        Options options = Options.parse(
                "fanin-ring --only vt-array,weft --launches 5 --jvm -Xint --jvm -ea --warmup 0 --time 7 ask"
                        .split(" "));
        assertThat(options.workloads()).containsExactly(Workload.FANIN_RING, Workload.ASK);
        assertThat(options.contenders()).containsExactly(Contender.WEFT, Contender.VT_ARRAY);
        assertThat(options.launches()).isEqualTo(5);
        assertThat(options.jvmFlags()).containsExactly("-Xint", "-ea");
        assertThat(options.measurement()).isEqualTo(new Measurement(Duration.ZERO, Duration.ofMillis(7)));
    }

    @ParameterizedTest
    @CsvSource({
        "pong, Known workloads: pingpong ring pairs",
        "--only akka, Known contenders: weft pekko",
        "--only, --only needs a value",
        "--launches 0, at least 1",
        "--time soon, whole number",
        "--fast, Unknown option"
    })
    void saysWhatIsWrongWithAnArgument(String args, String complaint) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Options.parse(args.split(" ")))
                .withMessageContaining(complaint);
    }
}
