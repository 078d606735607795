package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** An actor in one module calls a method of another that waits. */
@ResourceLock(Repository.LOCK)
class TwoModulesIT {
    private static final String WAIT = "dev.weft.fiber.Fiber.sleep(20); ";
    private static final String PINS = " synchronized void pins() throws InterruptedException { " + WAIT + "}";

    @AutoClose
    private Consumer project;

    @BeforeEach
    void copy(@TempDir Path temp) throws IOException {
        project = Consumer.copyOf("two-modules", temp);
    }

    @Test
    void mavenWeavesOnceAndFollowsEditsThatItDoesNotRecompileCallersFor() throws Exception {
        project.edit(
                "prices/src/main/java/prices/Prices.java", "public class Prices {", "public class Prices {" + PINS);
        assertThat(mavenOnStaleFiles())
                .containsOnlyOnce("[WARNING] prices.Prices.pins(Prices.java:5): a wait here pins");
        assertRuns("charged 300 on a fiber");
        assertRuns("charged 300 on a fiber", project.repository().agentOption());

        Map<Path, String> woven = project.classFiles();
        assertThat(mavenOnStaleFiles("-Dweft.warnOfPins=false"))
                .contains("Nothing to weave")
                .doesNotContain("Wove ", "a wait here pins");
        assertThat(project.classFiles()).isNotEmpty().isEqualTo(woven);

        makeTheTaxWait();
        makeTheDiscountWait();
        assertThat(mavenOnStaleFiles().lines())
                .anyMatch(line -> line.contains("a wait here pins"))
                .filteredOn(line -> line.contains("Compiling "))
                .hasSize(2)
                .allMatch(line -> line.contains("Compiling 1 source file"));
        assertRuns("charged 320 on a fiber");
    }

    @Test
    void theAgentAloneWeavesBothModules() throws Exception {
        project.maven("process-classes", "-Dweft.skip");

        assertThat(project.java("-cp", path(), "till.Till").out()).startsWith("charged 300 on a thread");
        assertRuns("charged 300 on a fiber", project.repository().agentOption());
    }

    @Test
    @Tag("gradle")
    void gradleWeavesOnceAndFollowsEdits() throws Exception {
        gradleRun().assertUnpinned("charged 300 on a fiber");

        Output again = gradleRun();
        again.assertUnpinned("charged 300 on a fiber");
        assertThat(again.out()).contains(":prices:compileJava UP-TO-DATE", ":till:compileJava UP-TO-DATE");

        makeTheTaxWait();
        gradleRun().assertUnpinned("charged 330 on a fiber");

        project.gradle("clean");
        Output cached = gradleRun();
        cached.assertUnpinned("charged 330 on a fiber");
        assertThat(cached.out()).contains(":prices:compileJava FROM-CACHE", ":till:compileJava FROM-CACHE");

        makeTheDiscountWait();
        gradleRun().assertUnpinned("charged 320 on a fiber");
    }

    @Test
    void theManualShowsTheGradleScript() throws IOException {
        assertThat(Path.of("../docs/builds.md"))
                .content()
                .contains(Files.readString(project.root().resolve("weft.gradle")));
    }

    private String mavenOnStaleFiles(String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("process-classes", "-Dmaven.compiler.useIncrementalCompilation=false"));
        return project.maven(arguments.toArray(String[]::new));
    }

    private Output gradleRun() throws Exception {
        return project.gradle("run", "--build-cache", "--configuration-cache");
    }

    private void makeTheTaxWait() throws IOException {
        project.edit("prices/src/main/java/prices/Prices.java", "return 10;", WAIT + "return 20;");
    }

    private void makeTheDiscountWait() throws IOException {
        project.edit("till/src/main/java/till/Offers.java", "return 30;", WAIT + "return 40;");
    }

    private void assertRuns(String result) throws Exception {
        project.java("-cp", path(), "till.Till").assertUnpinned(result);
        project.java("-p", path(), "-m", "till/till.Till").assertUnpinned(result);
    }

    private void assertRuns(String result, String agent) throws Exception {
        project.java(agent, "-cp", path(), "till.Till").assertUnpinned(result);
        project.java(agent, "-p", path(), "-m", "till/till.Till").assertUnpinned(result);
    }

    private String path() {
        Repository installed = project.repository();
        return Build.joined(List.of(
                Path.of("till/target/classes"),
                Path.of("prices/target/classes"),
                installed.jar("runtime"),
                installed.jar("mailbox"),
                installed.jar("scheduler")));
    }
}
