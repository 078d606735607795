package dev.weft.supervision.otp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testkit.Simulation;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What Erlang/OTP's supervisor did, in many orders. It stands in the package of the scenarios that it borrows. */
class SimulatedOtpTest {
    static List<Scenario> scenarios() throws IOException {
        try (InputStream in = Scenario.class.getResourceAsStream("/otp-traces.txt")) {
            return Scenario.parseAll(new String(in.readAllBytes(), UTF_8));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scenarios")
    void doesWhatOtpDoesInEveryOrder(Scenario scenario) {
        Simulation.defaults().seeds(Integer.getInteger("weft.seeds", 300) / 10).run(kit -> {
            kit.allowCrash(Exception.class);
            assertThat(Replay.traceOf(scenario)).isEqualTo(scenario.trace());
        });
    }
}
