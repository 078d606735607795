package greeter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What ends the tree or the process, so that each takes a launch of its own. */
class EndingIT {
    @AutoClose
    private Service service;

    @Test
    void sigtermFinishesRequestsThenDrainsTheTreeInOrderThenDestroysBeans() throws Exception {
        service = new Service(Service.PATIENCE);
        service.get("/greetings/illegible");
        service.get("/greetings/Ada");
        var inFlight = service.request("/greetings/slow");
        service.awaitLog("Holding a greeting");

        service.sigterm();
        service.awaitLog("Commencing graceful shutdown");
        service.pull("release phrases");
        assertThat(inFlight.join().body()).isEqualTo("hello slow on a fiber");

        service.awaitLog("The greeter has stopped");
        service.pull("release book");
        service.awaitExit();

        assertThat(service.log())
                .containsSubsequence(
                        "Commencing graceful shutdown",
                        "Greeted a guest",
                        "Graceful shutdown complete",
                        "The greeter has stopped",
                        "The scribe has stopped",
                        "The guest book is closed with 3 entries");
    }

    @Test
    void aRootThatGivesUpFailsTheLivenessProbeAndTheProcessStillEndsInOrder() throws Exception {
        service = new Service(Service.PATIENCE);
        for (int crash = 1; crash <= 4; crash++) {
            assertThat(service.get("/greetings/crash").statusCode()).isEqualTo(500);
        }

        assertDown("GAVE_UP");
        assertThat(service.get("/actuator/actors").statusCode()).isEqualTo(200);

        service.sigterm();
        service.awaitExit();
        assertThat(service.log()).containsSubsequence("gives up", "The guest book is closed").doesNotContain("WARN");
    }

    @Test
    void aTimeoutAnswers504AndAStoppedRootIsDown() throws IOException {
        service = new Service(Duration.ofMillis(500));
        assertThat(service.get("/greetings/slow").statusCode()).isEqualTo(504);

        service.pull("release phrases");
        service.pull("stop root");
        assertDown("STOPPED");
    }

    private void assertDown(String why) {
        service.awaitLog("The scribe has stopped");
        HttpResponse<String> health = service.get("/actuator/health");
        assertThat(health.statusCode()).isEqualTo(503);
        assertThat(health.body()).contains("DOWN", why);
        assertThat(service.get("/actuator/health/liveness").statusCode()).isEqualTo(503);

        HttpResponse<String> refused = service.get("/greetings/Ada");
        assertThat(refused.statusCode()).isEqualTo(503);
        assertThat(refused.body()).contains("TARGET_DOWN");
    }
}
