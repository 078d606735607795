package greeter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the service survives, so that one launch serves all. */
class ServingIT {
    @AutoClose
    private static Service service;

    @BeforeAll
    static void launch() throws IOException {
        service = new Service(Service.PATIENCE);
    }

    @AfterEach
    void noWaitHasPinned() throws IOException {
        assertThat(service.log()).doesNotContain("pinned");
    }

    @Test
    void anActorAnswersWithTheHelpOfItsBean() {
        HttpResponse<String> response = service.get("/greetings/Ada");

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.body()).isEqualTo("hello Ada on a fiber");
    }

    @Test
    void overloadAnswers503WhileTheProbesAndTheDumpStillAnswer() throws IOException {
        var held = service.request("/greetings/slow");
        service.awaitLog("Holding a greeting");
        List<CompletableFuture<HttpResponse<String>>> crowd = Stream.generate(() -> service.request("/greetings/Bo"))
                .limit(Greeter.BACKLOG + 3)
                .toList();

        Service.eventually().until(() -> crowd.stream().filter(CompletableFuture::isDone).count() == 3);
        assertThat(crowd.stream().filter(CompletableFuture::isDone).map(CompletableFuture::join))
                .allMatch(refused -> refused.statusCode() == 503 && refused.body().contains("MAILBOX_FULL"));
        assertThat(service.get("/actuator/health").statusCode()).isEqualTo(200);
        assertThat(service.get("/actuator/actors").body()).contains("greeter.Levers.hold(Levers.java:");

        service.pull("release phrases");
        assertThat(held.join().statusCode()).isEqualTo(200);
        assertThat(crowd).filteredOn(each -> each.join().statusCode() == 200).hasSize(Greeter.BACKLOG);
    }

    @Test
    void aCrashAnswers500AndTheServiceIsAliveButNotReadyUntilTheRestart() throws IOException {
        HttpResponse<String> crashed = service.get("/greetings/crash-and-linger");
        assertThat(crashed.statusCode()).isEqualTo(500);
        assertThat(crashed.body()).contains("TARGET_DIED").doesNotContain("no phrase");

        service.awaitLog("Holding the warm-up");
        HttpResponse<String> health = service.get("/actuator/health");
        assertThat(health.statusCode()).isEqualTo(503);
        assertThat(health.body()).contains("OUT_OF_SERVICE", "RESTARTING", "desk/greeter");
        assertThat(service.get("/actuator/health/readiness").statusCode()).isEqualTo(503);
        assertThat(service.get("/actuator/health/liveness").statusCode()).isEqualTo(200);

        var waiting = service.request("/greetings/Cy");
        service.pull("release phrases");
        assertThat(waiting.join().body()).isEqualTo("hello Cy on a fiber");
        assertThat(service.get("/actuator/health").statusCode()).isEqualTo(200);
    }

    @Test
    void theActuatorCountsAnActorsMessages() {
        service.get("/greetings/Flo");

        Service.eventually()
                .untilAsserted(() -> assertThat(service.get("/actuator/metrics/weft.actor.messages?tag=actor:desk/greeter")
                                .body())
                        .containsPattern("\"value\":[1-9]"));
    }

    @Test
    void eachRequestsIdIsInTheActorsLogLineWithItsPath() throws IOException {
        for (var response : List.of(service.request("/greetings/Di"), service.request("/greetings/Ed"))) {
            String id = response.join().headers().firstValue("X-Request-Id").orElseThrow();

            assertThat(service.log().lines())
                    .filteredOn(line -> line.contains(id))
                    .singleElement()
                    .asString()
                    .contains("[desk/greeter]", "Greeted a guest");
        }
    }
}
