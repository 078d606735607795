package dev.weft.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** An actor that the weaver has never seen, since it is compiled while the test runs. */
final class Unwoven {
    private static final String SOURCE = """
            import dev.weft.actor.*;
            public class Sender extends BasicActor<Object, Object> {
                final ActorRef<Object> to;
                public Sender(ActorRef<Object> to) { this.to = to; }
                protected Object doRun() {
                    to.send(dev.weft.fiber.Strand.current().isFiber() ? "a fiber" : "a");
                    to.send("b");
                    return null;
                }
            }
            """;

    private Unwoven() {}

    static Class<?> compile(Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("Sender.java"), SOURCE);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}).loadClass("Sender");
    }

    static Actor<?, ?> sender(Class<?> compiled, ActorRef<Object> to) throws ReflectiveOperationException {
        return (Actor<?, ?>) compiled.getConstructor(ActorRef.class).newInstance(to);
    }
}
