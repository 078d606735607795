package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class InferenceTest extends ProjectSuite {
    private static final String IMPORTS = "import dev.weft.fiber.*; import java.util.function.*;";

    @Test
    void waitingSpreadsToCallersThroughCycles() throws IOException {
        Project app = woven(weft, """
                class A {
                    void even(int n) { if (n > 0) odd(n - 1); }
                    void odd(int n) { Fiber.pause(); even(n - 1); }
                    void outer() { even(4); }
                    void idle() { idle(); }
                }""");

        assertThat(app.woven("A")).containsExactly("even", "odd", "outer");
    }

    @Test
    void aVirtualCallWaitsIfAnyOverrideOrLambdaDoes() throws IOException {
        Project app = woven(weft, """
                class A {
                    interface ByOverride { void go(); }
                    interface ByLambda { void go(); }
                    interface ByInheritance { void go(); }
                    interface Never { void go(); }
                    static class Waits implements ByOverride { public void go() { Fiber.pause(); } }
                    static class Inherits extends Waits implements ByInheritance {}
                    static class Idle implements ByOverride, Never { public void go() {} }
                    ByLambda lambda = Fiber::pause;
                    void override(ByOverride it) { it.go(); }
                    void lambda(ByLambda it) { it.go(); }
                    void inherited(ByInheritance it) { it.go(); }
                    void never(Never it) { it.go(); }
                }""");

        assertThat(app.woven("A")).contains("override", "lambda", "inherited").doesNotContain("never");
        assertThat(app.woven("A$Idle")).isEmpty();
    }

    @Test
    void marksMakeAbstractMethodsAndCallsOfFunctionsWait() throws IOException {
        Project app = woven(weft, """
                class A {
                    interface Hooks { @Suspendable void marked(); void declared() throws SuspendExecution; void plain(); }
                    @Suspendable interface All { void one(); void other(); }
                    interface Own { void apply(); boolean equals(Object other); }
                    interface Again extends Hooks { void marked(); }
                    void again(Again hooks) { hooks.marked(); }
                    void marked(Hooks hooks) { hooks.marked(); }
                    void declared(Hooks hooks) { hooks.declared(); }
                    void byType(All all) { all.other(); }
                    @Suspendable void jdkFunction(IntSupplier function) { function.getAsInt(); }
                    @Suspendable void ownFunction(Own function) { function.apply(); }
                    @Suspendable void noFunction(Hooks hooks, Iterable<?> items) { hooks.plain(); items.iterator(); }
                    void unmarked(IntSupplier function) { function.getAsInt(); }
                }""");

        assertThat(app.woven("A"))
                .containsExactly("again", "marked", "declared", "byType", "jdkFunction", "ownFunction");
    }

    @Test
    void aMarkCoversTheLambdasAndReferencesOfItsMethod() throws IOException {
        Project app = woven(weft, """
                class A {
                    interface ByLambda { void go(); }
                    interface ByReference { void go(); }
                    interface Idle { void go(); }
                    @Suspendable Supplier<ByLambda> nested(Runnable task) { return () -> () -> task.run(); }
                    @Suspendable ByReference refer(Runnable task) { return task::run; }
                    @Suspendable Idle nothing() { return () -> {}; }
                    Idle unmarked(Runnable task) { return task::run; }
                    void lambda(ByLambda it) { it.go(); }
                    void reference(ByReference it) { it.go(); }
                    void idle(Idle it) { it.go(); }
                }""");

        assertThat(app.woven("A"))
                .map(name -> name.replaceAll("\\$\\d+", ""))
                .containsExactly("lambda", "reference", "lambda$nested", "weft$run");
    }

    @Test
    void aLibrarysImplementationsCountForItsOwnTypesButNotForTheJdks() throws IOException {
        for (boolean libraryIsWoven : List.of(false, true)) {
            Project library = weft.dependent(IMPORTS + """
                    class Library {
                        interface Job { void go(); }
                        static Job job = () -> Fiber.pause();
                        static Runnable task = () -> Fiber.pause();
                        static void run() { task.run(); }
                    }""");
            if (libraryIsWoven) {
                library.weave();
            }
            Project app = library.dependent("""
                    class A {
                        void job() { Library.job.go(); }
                        void direct() { Library.run(); }
                        void task() { Library.task.run(); }
                    }""");
            app.weave();

            assertThat(app.woven("A")).containsExactly("job", "direct");
        }
    }

    @Test
    void waitingDoesNotSpreadThroughFramesThatCannotBeSaved() throws IOException {
        Project app = weft.dependent(IMPORTS + """
                class A {
                    A() { Fiber.pause(); }
                    synchronized void locked() { Fiber.pause(); }
                    void block() { synchronized (this) { Fiber.pause(); } }
                    void caller() { new A().locked(); }
                }""");

        assertThat(app.weave().warnings())
                .extracting(Warning::message)
                .satisfiesExactly(
                        message -> assertThat(message).contains("A.<init>(A.java:2)", "constructor"),
                        message -> assertThat(message).contains("A.locked(A.java:3)", "monitor"),
                        message -> assertThat(message).contains("A.block(A.java:4)", "monitor"));
        assertThat(app.woven("A")).isEmpty();
    }

    @Test
    void aCallThroughATypeOfTheJdkIsNotWarnedOf() throws IOException {
        Project app = weft.dependent(IMPORTS + """
                class A {
                    interface Job { void go(); }
                    Runnable task = () -> Fiber.pause();
                    Job job = () -> Fiber.pause();
                    A(Runnable other) { other.run(); }
                    synchronized void locked(Runnable other) { other.run(); }
                    void block(Runnable other) { synchronized (this) { other.run(); } }
                    synchronized void own() { job.go(); }
                }""");

        assertThat(app.weave().warnings()).singleElement().asString().contains("A.own(");
    }

    @Test
    void aClassLoaderGivesTheSameBytesAsABuildAndLoadsNothing() throws IOException {
        Project app = weft.dependent(IMPORTS + """
                class A {
                    interface Job { int go(); }
                    Job job = Fiber::pause;
                    int run() { return job.go() + 1; }
                }""");
        Project plugin = app.dependent("class B { Runnable later = () -> new A().run(); }");
        URL[] path = {plugin.url(), app.url(), weft.url()};
        byte[] original = Files.readAllBytes(app.file("A"));

        try (URLClassLoader loader = new URLClassLoader(path, null) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) {
                throw new AssertionError("loaded " + name);
            }
        }) {
            ClassPath classPath = new LoaderClassPath(loader, ClassFinder.forThisJvm());
            WovenClass atLoadTime = new Weaver(classPath).weave("A", original, classPath.sourceOf("A"));
            app.weave();

            assertThat(atLoadTime.wovenMethods()).isEqualTo(2);
            assertThat(app.file("A")).hasBinaryContent(atLoadTime.bytes());
        }
    }

    @Test
    void foldersThatUseEachOtherAreInferredAlikeInEitherOrder() throws IOException {
        Project one = weft.dependent(
                "class A { void first() { dev.weft.fiber.Fiber.pause(); } void third(B b) { b.second(this); } }",
                "class B { void second(A a) { a.first(); } void fourth(A a) { a.third(this); } }");
        Project other = new Project(Files.createTempDirectory(temp, "other"), List.of());
        Files.move(one.file("B"), other.file("B"));

        for (List<String> order : List.of(List.of("A", "B"), List.of("B", "A"))) {
            try (URLClassLoader loader = new URLClassLoader(new URL[] {one.url(), other.url(), weft.url()}, null)) {
                ClassPath classPath = new LoaderClassPath(loader, ClassFinder.forThisJvm());
                Weaver weaver = new Weaver(classPath);
                for (String name : order) {
                    CodeSource source = classPath.sourceOf(name);
                    assertThat(weaver.weave(name, source.read(name), source).wovenMethods())
                            .as("%s of %s", name, order)
                            .isEqualTo(2);
                }
            }
        }
    }

    private static Project woven(Project dependency, String source) throws IOException {
        Project project = dependency.dependent(IMPORTS + source);
        project.weave();
        return project;
    }
}
