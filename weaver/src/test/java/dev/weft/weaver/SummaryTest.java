package dev.weft.weaver;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A woven jar's summary stands for its classes for just as long as they are the same. */
class SummaryTest extends ProjectSuite {
    private static final String WAITS = "class A { int run() { return dev.weft.fiber.Fiber.pause(); } }";
    private static final String OTHER_WAITS = """
            class A { int run() { return 1; } int other() { return dev.weft.fiber.Fiber.pause(); } }""";
    private static final String CALLER = "class B { int call() { return new A().run(); } }";

    @Test
    void jarsGiveWhatTheirFoldersGiveAlsoThroughOneAnother() throws IOException {
        Project base = woven(weft, """
                class Base {
                    interface Job { void go(); }
                    interface Later { void go(); }
                    static Job job = dev.weft.fiber.Fiber::pause;
                    static Runnable task = () -> dev.weft.fiber.Fiber.pause();
                    int inherited() { return dev.weft.fiber.Fiber.pause(); }
                }""");
        Project middle = woven(base, "class Middle extends Base { static Later later = () -> job.go(); }");
        String source = """
                class App {
                    void inherited(Middle middle) { middle.inherited(); }
                    void later() { Middle.later.go(); }
                    void task() { Middle.task.run(); }
                }""";
        Project overFolders = woven(middle, source);
        Project overJars = middle.dependent(source);

        FolderWeaver.weave(overJars.classes(), List.of(weft.classes(), base.jar(), middle.jar()));

        assertThat(overJars.woven("App")).containsExactly("inherited", "later");
        assertThat(overJars.file("App")).hasSameBinaryContentAs(overFolders.file("App"));
    }

    @Test
    void aSummaryIsBelieved() throws IOException {
        Project library = woven(weft, OTHER_WAITS);
        Files.writeString(summaryOf(library), "call A.run()I\n");

        assertThat(wovenAgainstJarOf(library)).containsExactly("call");
    }

    @Test
    void aDamagedSummaryIsPassedOver() throws IOException {
        Project library = woven(weft, WAITS);
        Files.writeString(summaryOf(library), "remember the milk");

        assertThat(wovenAgainstJarOf(library)).containsExactly("call");
    }

    @Test
    void theSummaryOfOtherClassesIsIgnoredAndThenDeleted() throws IOException {
        Project library = woven(weft, OTHER_WAITS);
        Path stale = summaryOf(library);
        Files.copy(weft.dependent(WAITS).file("A"), library.file("A"), REPLACE_EXISTING);

        assertThat(wovenAgainstJarOf(library)).containsExactly("call");
        library.weave();
        assertThat(summaryOf(library)).isNotEqualTo(stale);
    }

    private static List<String> wovenAgainstJarOf(Project library) throws IOException {
        Project app = library.dependent(CALLER);
        FolderWeaver.weave(app.classes(), List.of(weft.classes(), library.jar()));
        return app.woven("B");
    }

    private static Path summaryOf(Project project) throws IOException {
        try (Stream<Path> files = Files.list(project.classes().resolve(Summary.FOLDER))) {
            return assertThat(files.toList()).singleElement().actual();
        }
    }

    private static Project woven(Project dependency, String source) throws IOException {
        Project project = dependency.dependent(source);
        project.weave();
        return project;
    }
}
