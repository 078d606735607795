package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.LogCapture;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The build weaves every test class, so this compiles its actor itself. */
class UnwovenTest {
    private static final String SOURCE = """
            public class Counter extends dev.weft.actor.BasicActor<Integer, String> {
                @Override protected String doRun() throws Exception {
                    int sum = 0;
                    for (int i = 0; i < 3; i++) {
                        sum += receive();
                        dev.weft.fiber.Fiber.sleep(1);
                    }
                    return sum + (dev.weft.fiber.Strand.current().isFiber() ? " on a fiber" : " on a thread");
                }
            }
            """;

    @TempDir
    static Path folder;

    private static URLClassLoader loader;

    @RegisterExtension
    final LogCapture log = new LogCapture();

    @BeforeAll
    static void compile() throws IOException {
        Path source = Files.writeString(folder.resolve("Counter.java"), SOURCE);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
    }

    @AfterAll
    static void closeLoader() throws IOException {
        loader.close();
    }

    @SuppressWarnings("unchecked")
    private static Actor<Integer, String> counter() throws ReflectiveOperationException {
        return (Actor<Integer, String>)
                loader.loadClass("Counter").getConstructor().newInstance();
    }

    @Test
    void itGetsAThreadAndOneLogLineSaysHowToWeave() throws Exception {
        try (ActorSystem system = ActorSystem.create("lenient")) {
            for (int round = 0; round < 2; round++) {
                ActorRef<Integer> counter = system.spawn(counter());
                List.of(1, 2, 3).forEach(counter::send);
                assertThat(LocalActor.<String>get(counter)).isEqualTo("6 on a thread");
            }
        }
        assertThat(log.messages("not woven")).singleElement().asString().contains("weft-maven-plugin");
    }

    @Test
    void aSystemMayRefuseIt() throws Exception {
        try (ActorSystem system = ActorSystem.builder("strict").refuseUnwoven().build()) {
            Actor<Integer, String> counter = counter();
            assertThatThrownBy(() -> system.spawn(counter)).hasMessageContainingAll("Counter", "not woven");
            assertThatThrownBy(counter::ref).hasMessageContaining("not been spawned");
        }
    }
}
