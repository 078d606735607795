package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** An executable jar, in which the application's classes are a folder and Weft is nested jars. */
@Tag("spring-boot")
@ResourceLock(Repository.LOCK)
class SpringBootIT {
    private static final String JAR = "target/greeter-1.jar";
    private static final String RESULT = "hello Ada on a fiber";
    private static final String ANY_PORT = "-Dserver.port=0";
    private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+)");

    /** The JVM logs the checksum of each class as it was defined, after any agent. */
    private static final String LOG_CLASSES = "-Xlog:class+load=debug:file=classes.log:none:filecount=0";

    private static final Pattern DEFINED =
            Pattern.compile("(?m)^((?:greeter|dev\\.weft)\\.[\\w.]+) source: jar:nested.*\\R.* checksum: (\\w+)");

    @AutoClose
    private Consumer project;

    @BeforeEach
    void copy(@TempDir Path temp) throws IOException {
        project = Consumer.copyOf("spring-boot", temp);
    }

    @Test
    void itPassesItsOwnTestsAndRunsTheSameCodeWhetherThePluginWeavesItOrTheAgentOrBoth() throws Exception {
        String agent = project.repository().agentOption();
        assertThat(project.maven("verify")).contains("in greeter.ServingIT", "in greeter.EndingIT");
        Map<String, String> byThePlugin = classesDefinedBy(LOG_CLASSES, ANY_PORT, "-jar", JAR);

        assertSame(classesDefinedBy(LOG_CLASSES, ANY_PORT, agent, "-jar", JAR), byThePlugin);

        assertThat(project.maven("clean", "package", "-Dweft.skip", "-Dmaven.test.skip"))
                .doesNotContain("Wove ");
        assertSame(classesDefinedBy(LOG_CLASSES, ANY_PORT, agent, "-jar", JAR), byThePlugin);
    }

    /** Which of Weft's classes a run loads depends on its timing. */
    private static void assertSame(Map<String, String> actual, Map<String, String> expected) {
        actual.keySet().retainAll(expected.keySet());
        assertThat(actual).containsKeys("greeter.Greeter", "greeter.Phrases", "dev.weft.actor.Actor");
        assertThat(expected).containsAllEntriesOf(actual);
    }

    private Map<String, String> classesDefinedBy(String... arguments) throws IOException, InterruptedException {
        Output run = Output.of(Output.java(project.root(), arguments), SpringBootIT::greetAndStop);
        assertThat(run.out() + run.err()).doesNotContain("pinned", "woven");
        Map<String, String> checksums = new TreeMap<>();
        DEFINED.matcher(Files.readString(project.root().resolve("classes.log")))
                .results()
                .forEach(match -> checksums.put(match.group(1), match.group(2)));
        return checksums;
    }

    private static void greetAndStop(Process service, Path out) throws IOException {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !service.isAlive() || Files.readString(out).contains("Started Application"));
        String log = Files.readString(out);
        Matcher port = PORT.matcher(log);
        assertThat(port.find()).as(log).isTrue();
        URL greeting = URI.create("http://127.0.0.1:" + port.group(1) + "/greetings/Ada")
                .toURL();
        try (InputStream body = greeting.openConnection(Proxy.NO_PROXY).getInputStream()) {
            assertThat(body).hasContent(RESULT);
        }
        service.destroy();
    }
}
