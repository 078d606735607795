package dev.weft.examples.behavior;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.LogCapture;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BehaviorExamplesTest {
    @RegisterExtension
    final LogCapture log = new LogCapture();

    @Test
    void server() throws Exception {
        assertThat(run("server"))
                .containsExactly(
                        "north bids 100 and leads by 100",
                        "south bids 90 and is refused: north has bid 100",
                        "south bids 120 and leads by 20",
                        "sold to south for 120");
    }

    @Test
    void proxyServer() throws Exception {
        assertThat(run("proxy-server")).containsExactly("9000 different seats sold, 1000 customers turned away");
    }

    @Test
    void stateMachine() throws Exception {
        assertThat(run("state-machine"))
                .containsExactly(
                        "down, before attempt 1",
                        "down, before attempt 2",
                        "down, before attempt 3",
                        "up",
                        "  sent 11",
                        "  sent 12",
                        "down, before attempt 1",
                        "up",
                        "  sent 13",
                        "3 readings sent");
    }

    @Test
    void eventSource() throws Exception {
        List<String> lines = run("event-source");

        assertThat(lines).hasSize(3).startsWith("the alarm rang: the price is 9001", "the archive kept 10000");
        Matcher display = find("showed (\\d+) and skipped (\\d+)", lines.get(2));
        assertThat(Integer.parseInt(display.group(1)) + Integer.parseInt(display.group(2)))
                .isEqualTo(10_000);
    }

    @Test
    void pool() throws Exception {
        assertThat(run("pool"))
                .containsExactly(
                        "1000 payments sent to 2 workers",
                        "1000 payments sent to 8 workers",
                        "1000 payments sent to 3 workers",
                        "3000 payments booked, 0 out of order");
    }

    /** Runs the class that {@code examples/run} starts for the name, and gives what it prints. */
    private List<String> run(String name) throws Exception {
        String main = find(" " + name + "\\) main=(\\S+)", Files.readString(Path.of("run")))
                .group(1);
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            Class.forName(main).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        } finally {
            System.setOut(console);
        }
        assertThat(log.messages("")).noneMatch(line -> line.matches("(?s).*(pinned|not woven|crashed).*"));
        return printed.toString(UTF_8).lines().toList();
    }

    private static Matcher find(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        assertThat(matcher.find()).as("%s in %s", pattern, text).isTrue();
        return matcher;
    }
}
