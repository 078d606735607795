package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path folder;

    @Test
    void savedFiguresReplaceTheMarkedPartOfAPage() throws IOException {
        Path copy = folder.resolve("copy.txt");
        board("ring weft SCORE 9 10 16", "ring pekko SCORE 4", "idle weft SCORE 200", "idle pekko SCORE 450")
                .write(copy);
        Path page = Files.writeString(folder.resolve("page.md"), "top" + Report.BEGIN + "stale" + Report.END + "foot");

        Report.write(Scoreboard.read(copy), page);

        assertThat(Files.readString(page))
                .startsWith("top" + Report.BEGIN)
                .contains("(page.svg)", "| 10.0 ±35% | 4.0 |", "| 2.50 | 4, **missed** |", "| 2.25 | 1.5 |")
                .doesNotContain("stale")
                .endsWith(Report.END + "foot");
        assertThat(Files.readString(folder.resolve("page.svg"))).contains(">ring<", ">2.50<", ">idle<", ">2.25<");
    }

    @Test
    void savinaHasAMeanOnlyWhenAllSixHaveARatio() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Workload workload : Workload.SAVINA) {
            assertThat(board(lines.toArray(String[]::new)).savinaLine()).isEmpty();
            lines.add(workload + " weft SCORE " + (workload == Workload.BANK ? 1 : 64));
            lines.add(workload + " pekko SCORE 2");
        }
        assertThat(board(lines.toArray(String[]::new)).savinaLine().orElseThrow())
                .endsWith("lowest ratio 0.50  geometric mean 16.00");
    }

    @Test
    void aBadLineOrPageIsNamed() throws IOException {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> board("ring weft SCORE 1", "ring akka SCORE 1"))
                .withMessageContainingAll("Line 2", "Unknown contender 'akka'");
        Path page = Files.writeString(folder.resolve("page.md"), "no marks");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Report.write(new Scoreboard(), page))
                .withMessageContaining(Report.BEGIN);
    }

    private Scoreboard board(String... lines) throws IOException {
        return Scoreboard.read(Files.write(folder.resolve("figures.txt"), List.of(lines)));
    }
}
