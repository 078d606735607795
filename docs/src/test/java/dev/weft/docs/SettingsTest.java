package dev.weft.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.weft.actor.ActorSystem;
import dev.weft.agent.AgentRunner;
import dev.weft.behavior.Pool;
import dev.weft.channel.ChannelConfig;
import dev.weft.cluster.ClusterBuilder;
import dev.weft.cluster.EntitySpec;
import dev.weft.cluster.SingletonSpec;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.metrics.WeftMetrics;
import dev.weft.remote.NodeBuilder;
import dev.weft.ring.RingBuilder;
import dev.weft.ring.Stage;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.SupervisorSpec;
import dev.weft.testkit.Probe;
import dev.weft.testkit.Simulated;
import dev.weft.testkit.Simulation;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each setting has a row in its own section of {@code settings.md}. */
class SettingsTest {
    static Stream<Arguments> types() {
        return Stream.of(
                arguments("The system", ActorSystem.Builder.class),
                arguments("Schedulers", SchedulerConfig.class),
                arguments("Mailboxes", MailboxConfig.class),
                arguments("Channels", ChannelConfig.class),
                arguments("Rings", RingBuilder.class),
                arguments("Rings", Stage.class),
                arguments("Agents", AgentRunner.Builder.class),
                arguments("Supervision", ChildSpec.class),
                arguments("Supervision", SupervisorSpec.class),
                arguments("Supervision", DynamicSpec.class),
                arguments("Behaviours", Pool.class),
                arguments("Remoting", NodeBuilder.class),
                arguments("Clusters", ClusterBuilder.class),
                arguments("Clusters", EntitySpec.class),
                arguments("Clusters", SingletonSpec.class),
                arguments("Meters", WeftMetrics.Builder.class),
                arguments("Testing", Probe.class),
                arguments("Simulation", Simulation.class),
                arguments("Simulation", Simulated.class));
    }

    @ParameterizedTest
    @MethodSource("types")
    void everySetterHasARow(String heading, Class<?> type) throws IOException {
        List<String> setters = Stream.of(type.getMethods())
                .filter(method -> isSetter(type, method))
                .map(Method::getName)
                .toList();
        assertThat(setters).isNotEmpty().isSubsetOf(settingsUnder(heading));
    }

    @Test
    void everyPropertyOfThePluginHasARow() throws IOException {
        String mojo =
                Files.readString(Path.of("../weaver/maven-plugin/src/main/java/dev/weft/maven/AbstractWeaveMojo.java"));
        assertThat(matches("property = \"weft\\.(\\w+)\"", mojo)).isNotEmpty().isSubsetOf(settingsUnder("Weaving"));
    }

    /** A setter gives its own type back, so that calls can be chained. */
    private static boolean isSetter(Class<?> type, Method method) {
        Class<?> owner = method.getDeclaringClass();
        if (type.isAnnotation()) {
            return owner == type;
        }
        return !Modifier.isStatic(method.getModifiers())
                && method.getReturnType() == owner
                && owner.getPackage() == type.getPackage();
    }

    /** The names in the first column. */
    private static List<String> settingsUnder(String heading) throws IOException {
        String page = Files.readString(Path.of("settings.md"));
        String section =
                matches("(?s)## " + heading + "\\R(.*?)(?:\\R## |\\z)", page).get(0);
        return matches("`(\\w+)", String.join(" ", matches("(?m)^\\|([^|]*)", section)));
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
