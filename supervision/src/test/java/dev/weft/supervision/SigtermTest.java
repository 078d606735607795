package dev.weft.supervision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.fiber.Fiber;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGTERM")
class SigtermTest {
    static final class Service extends BasicActor<String, Void> {
        private final String label;
        private int handled;

        Service(String label) {
            this.label = label;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (receive(Duration.ofMinutes(1)) != null) {
                Fiber.sleep(5);
                handled++;
            }
            return null;
        }

        @Override
        protected void onStop(ExitReason reason) {
            System.out.println(label + " handled " + handled + ": " + Worker.word(reason));
        }

        public static void main(String[] args) {
            ChildSpec<String> web = ChildSpec.of("web", () -> new Service("web"));
            Supervisor tree = SupervisorSpec.oneForAll("top")
                    .maxRestarts(0, TreeSuite.LONG)
                    .child(ChildSpec.of("database", () -> new Service("database")))
                    .child(web)
                    .start(ActorSystem.builder("service").closeOnShutdown().build());
            for (int i = 0; i < 50; i++) {
                tree.ref(web).send("request");
            }
            System.out.println("up");
        }
    }

    @Test
    void theTreeDrainsAndStopsInReverseOrder() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process service = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Service.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader out = service.inputReader(UTF_8)) {
            assertThat(out.readLine()).isEqualTo("up");

            service.toHandle().destroy(); // unlike Process.destroy(), this leaves the output open

            assertThat(out.lines()).containsExactly("web handled 50: shutdown", "database handled 0: shutdown");
            assertThat(service.waitFor()).isEqualTo(128 + 15);
        } finally {
            service.destroyForcibly();
        }
    }
}
