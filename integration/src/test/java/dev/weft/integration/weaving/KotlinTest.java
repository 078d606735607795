package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.weaver.FolderWeaver;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kotlin.Unit;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code Actors.kt}, as Kotlin's own compiler emits it, runs on fibers against the unwoven standard library. */
class KotlinTest {
    private static Build build;
    private static String unwovenConstructs;
    private static String unwovenPins;

    @BeforeAll
    @Timeout(300)
    static void compileAndWeave(@TempDir Path temp) throws Exception {
        build = new Build(temp.resolve("classes"));
        Path source = Files.writeString(temp.resolve("Actors.kt"), Build.resource("Actors.kt"));
        List<Path> classPath = new ArrayList<>(Build.WEFT_AND_PROBE);
        classPath.add(Build.home(Unit.class));
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        ExitCode status = new K2JVMCompiler()
                .exec(
                        new PrintStream(log, true, StandardCharsets.UTF_8),
                        "-no-stdlib",
                        "-no-reflect",
                        "-jvm-target",
                        "17",
                        "-cp",
                        Build.joined(classPath),
                        "-d",
                        build.classes().toString(),
                        source.toString());
        assertThat(status).as(log.toString(StandardCharsets.UTF_8)).isEqualTo(ExitCode.OK);

        unwovenConstructs = callOnThisThread("shop.Constructs");
        unwovenPins = callOnThisThread("shop.Pins");
        FolderWeaver.weave(build.classes(), classPath);
    }

    @Test
    void anActorRunsOnAFiberAndNeverPins() throws Exception {
        assertThat(callOnThisThread("shop.Actors")).isEqualTo("6 on a fiber");
    }

    @Test
    void theLanguagesConstructsSuspend() throws Exception {
        Probe.Run<?> run = build.run("shop.Constructs");

        assertThat(run.result()).hasToString(unwovenConstructs);
        assertThat(run.pins()).isEmpty();
        assertThat(run.suspensions()).hasSizeGreaterThan(40);
    }

    @Test
    void locksAndTheLibrarysOwnFramesPin() throws Exception {
        Probe.Run<?> run = build.run("shop.Pins");

        assertThat(run.result()).hasToString(unwovenPins);
        assertThat(run.pins())
                .satisfiesExactly(
                        pin -> assertThat(pin.remedy()).contains("monitor"),
                        pin -> assertThat(pin.remedy()).contains("Lock"),
                        pin -> assertThat(pin.place())
                                .startsWith("kotlin.sequences.")
                                .contains("Pins.call(Actors.kt:"),
                        pin -> assertThat(pin.place()).startsWith("kotlin.SynchronizedLazyImpl.getValue"));
    }

    private static String callOnThisThread(String name) throws Exception {
        try (URLClassLoader loader = build.newLoader()) {
            return Build.instantiate(loader, name).call().toString();
        }
    }
}
