package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project whose own tests use Mockito's mocks and spies, and check their fibers and pins, under JaCoCo. */
@ResourceLock(Repository.LOCK)
class CoverageAndMocksIT {
    private static final Pattern SOURCE = Pattern.compile("<sourcefile name=\"(.*?)\">(.*?)</sourcefile>");
    private static final Pattern LINE =
            Pattern.compile("<line nr=\"(\\d+)\" mi=\"(\\d+)\" ci=\"(\\d+)\" mb=\"(\\d+)\"");

    private static final String ONE_WAY_ONLY = "if (currency.equals(\"EUR\")) {";
    private static final String NEVER_RUN = "throw new IllegalArgumentException(\"no rate for \" + currency);";

    private record Line(String text, boolean ran, boolean missesAny) {}

    @AutoClose
    private Consumer project;

    @BeforeEach
    void copy(@TempDir Path temp) throws IOException {
        project = Consumer.copyOf("testing", temp);
    }

    @Test
    void overWovenClassesTheReportShowsWhichLinesRan() throws Exception {
        assertThat(linesOf(testAndReport(), line -> !line.ran())).containsExactly(NEVER_RUN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Pjacoco-then-weft", "-Pweft-then-jacoco"})
    void withBothAgentsTheReportIsThatOfUnwovenCode(String order) throws Exception {
        List<Line> report = testAndReport(order);

        assertThat(linesOf(report, line -> !line.ran())).containsExactly(NEVER_RUN);
        assertThat(linesOf(report, Line::missesAny)).containsExactly(ONE_WAY_ONLY, NEVER_RUN);
    }

    private List<Line> testAndReport(String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.add("test");
        assertThat(project.maven(arguments.toArray(String[]::new)))
                .contains("Tests run: 4, Failures: 0, Errors: 0, Skipped: 0")
                .doesNotContain("do not match with execution data");

        List<Line> lines = new ArrayList<>();
        String report = Files.readString(project.root().resolve("target/site/jacoco/jacoco.xml"));
        for (MatchResult file : SOURCE.matcher(report).results().toList()) {
            List<String> source = Files.readAllLines(project.root().resolve("src/main/java/bank/" + file.group(1)));
            LINE.matcher(file.group(2))
                    .results()
                    .forEach(line -> lines.add(new Line(
                            source.get(Integer.parseInt(line.group(1)) - 1).strip(),
                            !line.group(3).equals("0"),
                            !line.group(2).equals("0") || !line.group(4).equals("0"))));
        }
        assertThat(lines).hasSize(15);
        return lines;
    }

    private static List<String> linesOf(List<Line> report, Predicate<Line> chosen) {
        return report.stream().filter(chosen).map(Line::text).toList();
    }
}
