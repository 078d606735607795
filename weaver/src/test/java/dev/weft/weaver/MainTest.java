package dev.weft.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void weavesAFolderAndSaysSoInOneLine(@TempDir Path temp) throws IOException {
        Project app = Project.weft(temp).dependent("class A { void run() { dev.weft.fiber.Fiber.pause(); } }");

        assertThat(run(
                        "--class-path",
                        Project.joined(app.classPath()),
                        app.classes().toString()))
                .isZero();
        assertThat(out.toString(UTF_8).lines()).containsExactly("Wove 1 method in 1 class");
        assertThat(err.size()).isZero();
    }

    @Test
    void keepsOriginalsWhereItIsTold(@TempDir Path temp) throws IOException {
        Project app = Project.weft(temp).dependent("class A { void run() { dev.weft.fiber.Fiber.pause(); } }");
        Path kept = temp.resolve("kept");
        String classPath = Project.joined(app.classPath());

        assertThat(run(
                        "--originals",
                        kept.toString(),
                        "-cp",
                        classPath,
                        app.classes().toString()))
                .isZero();
        assertThat(app.woven("A")).containsExactly("run");
        assertThat(kept).isNotEmptyDirectory();
    }

    @Test
    void aWildcardStandsForTheJarsInItsFolder(@TempDir Path temp) throws IOException {
        Project weft = Project.weft(temp);
        Project app = weft.dependent("class A { void run() { dev.weft.fiber.Fiber.pause(); } }");
        Path lib = Files.createDirectory(temp.resolve("lib"));
        Files.writeString(lib.resolve("notes.txt"), "not a jar");
        String[] packing = {
            "-cf", lib.resolve("weft.jar").toString(), "-C", weft.classes().toString(), "."
        };
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, packing))
                .isZero();
        String classPath = temp.resolve("absent") + "/*" + File.pathSeparator + lib + "/*";

        assertThat(run("-cp", classPath, app.classes().toString())).isZero();
        assertThat(app.woven("A")).containsExactly("run");
    }

    @Test
    void badInputGivesOneLine(@TempDir Path temp) throws IOException {
        Path absent = temp.resolve("absent");
        Path notAJar = Files.writeString(temp.resolve("notes.jar"), "text");

        assertThat(run(absent.toString())).isOne();
        assertThat(run("-cp", notAJar.toString(), temp.toString())).isOne();
        assertThat(err.toString(UTF_8).lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("error: " + absent + ": not a folder"),
                        line -> assertThat(line).startsWith("error: " + notAJar + ": cannot be read as a jar"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--class-path",
                "--class-path lib",
                "--verbose lib classes",
                "one two",
                "--originals kept",
                "-cp a -cp b classes"
            })
    void badArgumentsGiveTheUsage(String arguments) {
        assertThat(run(arguments.split(" "))).isEqualTo(2);
        assertThat(err.toString(UTF_8)).startsWith("Usage:");
    }

    private int run(String... arguments) {
        return Main.run(List.of(arguments), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    }
}
