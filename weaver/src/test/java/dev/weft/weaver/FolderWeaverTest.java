package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

class FolderWeaverTest extends ProjectSuite {
    private static final String WAITING = "class A { int run(int n) { return n + dev.weft.fiber.Fiber.pause(); } }";
    private static final String PLAIN = "class B { Runnable idle = () -> { synchronized (this) {} }; }";

    @Test
    void weavingIsRepeatableAndASecondRunChangesNothing() throws IOException {
        Project app = weft.dependent(WAITING, PLAIN);
        Project twin = weft.dependent(WAITING, PLAIN);
        twin.weave();

        assertThat(app.weave().summary()).isEqualTo("Wove 1 method in 2 classes");
        assertThat(app.snapshot()).isEqualTo(twin.snapshot());
        assertThat(app.weave().summary()).isEqualTo("Nothing to weave in 2 classes");
        assertThat(app.snapshot()).isEqualTo(twin.snapshot());
    }

    @Test
    void aClassWithNothingToWeaveGainsOnlyTheMark() throws IOException {
        Project app = weft.dependent(WAITING, PLAIN);
        byte[] before = bytesOf(app.read("B"));

        assertThat(app.weave().warnings()).isEmpty();

        ClassNode after = app.read("B");
        assertThat(WovenMark.on(after)).isEqualTo(new WovenMark(Spi.VERSION, List.of(), List.of()));
        after.visibleAnnotations = null;
        assertThat(bytesOf(after)).isEqualTo(before);
    }

    @Test
    void aFolderThatCannotReachWeftIsLeftAlone() throws IOException {
        Project library = weft.dependent(PLAIN);
        Map<String, String> before = library.snapshot();

        assertThat(library.weave().rewrittenClasses()).isZero();
        assertThat(library.snapshot()).isEqualTo(before);
    }

    @Test
    void aRecompiledClassIsWovenAgainstItsWovenNeighbours() throws IOException {
        Project app = weft.dependent(WAITING, "class C { int call() { return new A().run(1); } }");
        byte[] fresh = Files.readAllBytes(app.file("C"));
        app.weave();
        Map<String, String> whole = app.snapshot();
        Files.write(app.file("C"), fresh);

        assertThat(app.weave().rewrittenClasses()).isOne();
        assertThat(app.snapshot()).isEqualTo(whole);
    }

    @Test
    void everyTruncationIsNamedAndNothingIsWritten() throws IOException {
        Project app = weft.dependent(WAITING, "class B {}");
        byte[] whole = Files.readAllBytes(app.file("B"));
        for (int length = 0; length < whole.length; length++) {
            Files.write(app.file("B"), Arrays.copyOf(whole, length));
            assertRefused(app, "B.class", "truncated");
        }
    }

    /** Some damage leaves a class that can be woven, and that only the JVM will refuse. */
    @Test
    void damageAnywhereGivesNoOtherErrorThanOneThatNamesTheFile() throws IOException {
        Project app = weft.dependent("""
                class A implements I { public int run(int n) { return n + dev.weft.fiber.Fiber.pause(); } }
                class Intact { int run() { return dev.weft.fiber.Fiber.pause(); } }
                @dev.weft.fiber.Suspendable interface I { int run(int n); }""");
        Map<Path, byte[]> whole = Map.of(
                app.file("A"), Files.readAllBytes(app.file("A")), app.file("I"), Files.readAllBytes(app.file("I")));
        for (Path damaged : whole.keySet()) {
            List<Throwable> errors = new ArrayList<>();
            for (int at = 0; at < whole.get(damaged).length; at++) {
                byte[] bytes = whole.get(damaged).clone();
                if (bytes[at] == 0 || Character.isLetter(bytes[at])) {
                    continue;
                }
                bytes[at] = 0;
                for (Path file : whole.keySet()) {
                    Files.write(file, file.equals(damaged) ? bytes : whole.get(file));
                }
                Optional.ofNullable(catchThrowable(app::weave)).ifPresent(errors::add);
            }
            assertThat(errors)
                    .isNotEmpty()
                    .allSatisfy(error -> assertThat(error)
                            .isInstanceOf(WeavingException.class)
                            .hasMessageStartingWith(damaged + ": "));
        }
    }

    @Test
    void aForeignFileIsNamed() throws IOException {
        Project app = weft.dependent(WAITING);
        Files.writeString(app.file("Notes"), "remember the milk");

        assertRefused(app, "Notes.class", "not a class file");
    }

    @Test
    void aFolderThatCannotBeEnteredIsPassedOver() throws IOException {
        Project app = weft.dependent(WAITING);
        Files.createSymbolicLink(app.classes().resolve("loop"), app.classes());

        assertThat(app.weave().summary()).isEqualTo("Wove 1 method in 1 class");
    }

    @Test
    void aClassFileKeptAsAResourceIsLeftAloneButAVersionedClassIsWoven() throws IOException {
        Project app = weft.dependent(WAITING, "class C extends Gone {} class Gone {}");
        Files.createDirectories(app.classes().resolve("fixtures"));
        Files.createDirectories(app.classes().resolve("META-INF/versions/17"));
        byte[] original = Files.readAllBytes(app.file("A"));
        Files.write(app.file("fixtures/A"), original);
        Files.write(app.file("META-INF/versions/17/A"), original);
        Files.move(app.file("C"), app.file("fixtures/C"));
        setVersion(Files.move(app.file("Gone"), app.file("fixtures/Gone")), 99);

        assertThat(app.weave().summary()).isEqualTo("Wove 2 methods in 2 classes");
        assertThat(app.file("fixtures/A")).hasBinaryContent(original);
        assertThat(app.woven("META-INF/versions/17/A")).containsExactly("run");
    }

    @Test
    void aFolderThatCannotReachWeftNeedsNoSuperClasses() throws IOException {
        Project library = weft.dependent("class C extends Gone {} class Gone {}");
        Files.delete(library.file("Gone"));

        assertThat(library.weave().summary()).isEqualTo("Nothing to weave in 1 class");
    }

    @Test
    void aModuleDescriptorThatIsRecompiledAloneReadsWeftAgain() throws IOException {
        Project app = weft.dependent(WAITING);
        app.weave();
        ClassNode descriptor = new ClassNode();
        descriptor.visit(Opcodes.V17, Opcodes.ACC_MODULE, ModuleInfo.NAME, null, null, null);
        descriptor.visitModule("app", 0, null);
        Files.write(app.file(ModuleInfo.NAME), bytesOf(descriptor));

        app.weave();

        assertThat(app.read(ModuleInfo.NAME).module.requires)
                .extracting(required -> required.module)
                .containsExactly(Spi.MODULE);
    }

    @Test
    void aFutureVersionIsNamed() throws IOException {
        Project app = weft.dependent(WAITING);
        setVersion(app.file("A"), 99);

        assertRefused(app, "A.class", "version 99 (Java 55)");
    }

    @Test
    void aFutureVersionInADependencyIsStillRead() throws IOException {
        Project library = weft.dependent(WAITING);
        Project app = library.dependent("class C { int call() { return new A().run(1); } }");
        setVersion(library.file("A"), 99);
        app.weave();

        assertThat(app.woven("C")).containsExactly("call");
    }

    @Test
    void aMissingSuperClassIsNamed() throws IOException {
        Project app = weft.dependent(WAITING, "class C extends Gone {} class Gone {}");
        Files.delete(app.file("Gone"));

        assertRefused(app, "C.class", "super class Gone is not on the class path");
    }

    @Test
    void soIsOneFurtherUpThatIsDamagedOrMissing() throws IOException {
        Project library = weft.dependent("class Parent extends Gone {} class Gone {}");
        Project app = library.dependent(WAITING, "class C extends Parent {}");

        Files.write(library.file("Gone"), new byte[3]);
        assertRefused(app, "C.class", "super class Gone is truncated or corrupt in " + library.classes());
        Files.delete(library.file("Gone"));
        assertRefused(app, "C.class", "super class Gone is not on the class path");
    }

    @Test
    void aClassPathWithoutWeftIsNamed() throws IOException {
        Project app = new Project(weft.dependent(WAITING).classes(), List.of());

        assertRefused(app, "classes", "weft-scheduler is not on the class path");
    }

    @Test
    void aFileThatCannotBeReplacedIsNamed() throws IOException {
        Project app = weft.dependent(WAITING);
        // Permissions would not stop a test that runs as root.
        Files.createDirectories(app.classes().resolve("A.class.weaving/in-the-way"));

        assertRefused(app, "A.class", "cannot be written");
    }

    @Test
    void aMethodThatWouldGrowTooLargeStaysUnwoven() throws IOException {
        Project app = weft.dependent("""
                class A {
                    static int small() { return dev.weft.fiber.Fiber.pause(); }
                    long huge(long sum) { %s return sum; }
                    long farJumps(long sum) { %s return sum; }
                    long slow(long sum) { %s return sum; }
                }""".formatted(
                        "sum += small();".repeat(2000), "sum += small();".repeat(500), "sum += small();".repeat(200)));

        assertThat(app.weave().warnings())
                .extracting(Warning::message)
                .satisfiesExactly(
                        message -> assertThat(message).contains("A.huge(A.java:3)", "too large"),
                        message -> assertThat(message).contains("A.farJumps(A.java:4)", "that the JIT compiles"),
                        message -> assertThat(message).contains("A.slow(A.java:5)", "that the JIT compiles"));
        assertThat(app.woven("A")).containsExactly("small", "farJumps", "slow");
    }

    @Test
    void aClassTooOldForInvokedynamicStaysUnwoven() throws IOException {
        Project app = weft.dependent(WAITING);
        setVersion(app.file("A"), Opcodes.V1_6);

        assertThat(app.weave().warnings()).singleElement().asString().contains("A.run", "Java 6");
        assertThat(app.woven("A")).isEmpty();
    }

    private static void assertRefused(Project app, String file, String cause) throws IOException {
        Map<String, String> before = app.snapshot();
        assertThatThrownBy(app::weave).isInstanceOf(WeavingException.class).hasMessageContainingAll(file, cause);
        assertThat(app.snapshot()).isEqualTo(before);
    }

    private static void setVersion(Path file, int major) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[7] = (byte) major;
        Files.write(file, bytes);
    }

    private static byte[] bytesOf(ClassNode type) {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
