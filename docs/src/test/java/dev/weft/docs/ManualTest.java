package dev.weft.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    private static final Path SPRING_BOOT = Path.of("../integration/consumers/spring-boot/src/main");
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\(([^)#:]+)(#[^)]*)?\\)");
    private static final Pattern HEADING_LINK = Pattern.compile("]\\(([^)#:]+\\.md)?#([^)]*)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("."))) {
            return Stream.concat(
                            Stream.of(Path.of("../README.md"), Path.of("../CONTRIBUTING.md")),
                            files.filter(file -> file.toString().endsWith(".md")))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void showsOnlyJavaThatIsCompiled(Path page) throws IOException {
        StringBuilder source = new StringBuilder();
        try (Stream<Path> own = Files.walk(Path.of("src"));
                Stream<Path> consumers = Files.walk(SPRING_BOOT)) {
            for (Path file :
                    Stream.concat(own, consumers).filter(Files::isRegularFile).toList()) {
                source.append(withoutSpace(Files.readString(file)));
            }
        }
        assertThat(matches(JAVA_BLOCK, page))
                .allMatch(block -> source.indexOf(withoutSpace(block)) >= 0, "stands in docs/src or the consumer");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksToFilesThatExist(Path page) throws IOException {
        assertThat(matches(LINK, page))
                .allSatisfy(link -> assertThat(page.resolveSibling(link)).exists());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksToHeadingsThatExist(Path page) throws IOException {
        for (MatchResult link :
                HEADING_LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1) == null ? page : page.resolveSibling(link.group(1));
            assertThat(matches(HEADING, target))
                    .map(heading -> heading.toLowerCase(Locale.ROOT)
                            .replaceAll("[^\\w -]", "")
                            .replace(' ', '-'))
                    .as("the headings of %s", target)
                    .contains(link.group(2));
        }
    }

    private static List<String> matches(Pattern pattern, Path page) throws IOException {
        return pattern.matcher(Files.readString(page))
                .results()
                .map((MatchResult match) -> match.group(1))
                .toList();
    }

    private static String withoutSpace(String text) {
        return text.replaceAll("\\s+", "");
    }
}
