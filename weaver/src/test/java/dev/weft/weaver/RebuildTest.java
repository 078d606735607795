package dev.weft.weaver;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** With the originals kept, a build that recompiles only some classes ends as a clean one does. */
class RebuildTest {
    private static final String WAITS = "class A { int run() { return dev.weft.fiber.Fiber.pause(); } }";
    private static final String COMPUTES = "class A { int run() { return 1; } }";
    private static final String CALLER = "class B { int call() { return new A().run(); } }";
    private static final String ALSO_WAITS = "class C { int run() { return dev.weft.fiber.Fiber.pause(); } }";

    private Project weft;
    private Path originals;

    @BeforeEach
    void compileWeft(@TempDir Path temp) throws IOException {
        weft = Project.weft(temp);
        originals = temp.resolve("originals");
    }

    @Test
    void aCallerIsWovenAgainWhenItsCalleeStartsToWait() throws IOException {
        Project app = weft.dependent(COMPUTES, CALLER, ALSO_WAITS);
        weave(app);
        Project clean = weft.dependent(WAITS, CALLER, ALSO_WAITS);
        Files.copy(clean.file("A"), app.file("A"), REPLACE_EXISTING);
        clean.weave();

        assertThat(weave(app).summary()).isEqualTo("Wove 2 methods in 2 classes");
        assertThat(app.snapshot()).isEqualTo(clean.snapshot());
        assertThat(originals.toFile().list()).hasSize(3);
    }

    @Test
    void aCallerIsWovenAgainWhenADependencyStartsToWait() throws IOException {
        Project library = weft.dependent(COMPUTES);
        Project app = library.dependent(CALLER, ALSO_WAITS);
        weave(app);
        Files.copy(weft.dependent(WAITS).file("A"), library.file("A"), REPLACE_EXISTING);
        library.weave();
        weave(app);

        assertThat(app.woven("B")).containsExactly("call");
    }

    @Test
    void aFolderThatStopsUsingWeftGetsItsOriginalsBack() throws IOException {
        Project app = weft.dependent(WAITS, CALLER);
        weave(app);
        Project clean = weft.dependent(COMPUTES, CALLER);
        Files.copy(clean.file("A"), app.file("A"), REPLACE_EXISTING);
        Path notes = Files.writeString(originals.resolve("notes.txt"), "not the weaver's");
        weave(app);

        assertThat(app.snapshot()).isEqualTo(clean.snapshot());
        assertThat(originals.toFile().listFiles()).containsExactly(notes.toFile());
    }

    @Test
    void aSecondRunTouchesNoFile() throws IOException {
        Project app = weft.dependent(WAITS, CALLER);
        weave(app);
        FileTime longAgo = FileTime.fromMillis(0);
        Files.setLastModifiedTime(app.file("B"), longAgo);

        assertThat(weave(app).summary()).isEqualTo("Nothing to weave in 2 classes");
        assertThat(Files.getLastModifiedTime(app.file("B"))).isEqualTo(longAgo);
    }

    @Test
    void whatAnotherToolAddedAfterWeavingIsKept() throws IOException {
        Project app = weft.dependent(WAITS, CALLER);
        weave(app);
        ClassNode enhanced = app.read("B");
        enhanced.visitField(Opcodes.ACC_PRIVATE, "added", "I", null, null);
        ClassWriter writer = new ClassWriter(0);
        enhanced.accept(writer);
        Files.write(app.file("B"), writer.toByteArray());
        weave(app);

        assertThat(app.file("B")).hasBinaryContent(writer.toByteArray());
    }

    @Test
    void originalsThatCannotBeKeptAreNamedAndNoClassIsWritten() throws IOException {
        Project app = weft.dependent(WAITS);
        Map<String, String> before = app.snapshot();
        Files.writeString(originals, "in the way");

        assertThatThrownBy(() -> weave(app))
                .isInstanceOf(WeavingException.class)
                .hasMessage("%s: cannot be written: %s is in the way", originals, originals);
        assertThat(app.snapshot()).isEqualTo(before);
    }

    private Report weave(Project project) {
        return FolderWeaver.weave(project.classes(), project.classPath(), originals);
    }
}
