package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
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
    void itRunsTheSameCodeWhetherThePluginWeavesItOrTheAgentOrBoth() throws Exception {
        String agent = project.repository().agentOption();
        project.maven("package");
        Map<String, String> byThePlugin = classesDefinedBy(project.java(LOG_CLASSES, "-jar", JAR));

        assertSame(classesDefinedBy(project.java(LOG_CLASSES, agent, "-jar", JAR)), byThePlugin);

        assertThat(project.maven("clean", "package", "-Dweft.skip")).doesNotContain("Wove ");
        assertSame(classesDefinedBy(project.java(LOG_CLASSES, agent, "-jar", JAR)), byThePlugin);
    }

    /** Which of Weft's classes a run loads depends on its timing. */
    private static void assertSame(Map<String, String> actual, Map<String, String> expected) {
        actual.keySet().retainAll(expected.keySet());
        assertThat(actual).containsKeys("greeter.Greeter", "greeter.Phrases", "dev.weft.actor.Actor");
        assertThat(expected).containsAllEntriesOf(actual);
    }

    private Map<String, String> classesDefinedBy(Output run) throws IOException {
        run.assertUnpinned(RESULT);
        Map<String, String> checksums = new TreeMap<>();
        DEFINED.matcher(Files.readString(project.root().resolve("classes.log")))
                .results()
                .forEach(match -> checksums.put(match.group(1), match.group(2)));
        return checksums;
    }
}
