package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.fiber.internal.Tokens;
import dev.weft.fiber.internal.Weaving;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Woven code among code that is unwoven, inaccessible, absent or in another class loader. */
class MixedCodeTest {
    private static final String IMPORTS = "import static dev.weft.integration.weaving.Probe.*;";
    private static final String ADVISED = """
            public class Main implements java.util.concurrent.Callable<String> {
                static String log = "";
                public String call() { Service service = new Advised(); return service.serve() + log; }
            }
            class Service { String serve() { Main.log += " serve"; return later("result"); } }
            class Advised extends Service {
                String serve() { Main.log += " before"; String result = super.serve(); Main.log += " after"; return result; }
            }""";

    @TempDir
    Path temp;

    @Test
    void anUnwovenOverrideThatCallsAWovenSuperPins() throws Exception {
        assertPinsAtTheAdvice(build(ADVISED).weaveExcept(List.of("Advised")));
    }

    @Test
    void aClassWovenForAnotherVersionCountsAsUnwoven() throws Exception {
        Build build = build(ADVISED).weave();
        ClassNode advised = read(build, "Advised");
        List<Object> mark = advised.visibleAnnotations.get(0).values;
        mark.set(mark.indexOf("version") + 1, 0);
        write(build, advised);

        assertPinsAtTheAdvice(build);
    }

    @Test
    void aGeneratedSubclassThatCopiesItsParentsAnnotationsCountsAsUnwoven() throws Exception {
        Build build = build(ADVISED).weaveExcept(List.of("Advised"));
        ClassNode advised = read(build, "Advised");
        advised.visibleAnnotations = read(build, "Service").visibleAnnotations;
        write(build, advised);

        assertPinsAtTheAdvice(build);
    }

    private static void assertPinsAtTheAdvice(Build build) throws Exception {
        Probe.Run<?> run = build.run("Main");

        assertThat(run.result()).isEqualTo("result before serve after");
        assertThat(run.pins())
                .singleElement()
                .asString()
                .contains("Advised.serve(Main.java:7)", "not woven", "does not use Weft");
    }

    private static ClassNode read(Build build, String name) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(build.file(name))).accept(type, 0);
        return type;
    }

    private static void write(Build build, ClassNode type) throws IOException {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        Files.write(build.file(type.name), writer.toByteArray());
    }

    /** Without debug information javac gives equal lambdas one body, even if they implement different methods. */
    @Test
    void lambdasThatShareABodyBothSuspend() throws Exception {
        String source = """
                import static dev.weft.integration.weaving.Probe.later;
                public class A implements java.util.concurrent.Callable<String> {
                    interface Step { String step(); }
                    interface Job { String work(); }
                    static int runs;
                    static Job inner = () -> later("inner");
                    static String helper() { return ++runs + " " + inner.work(); }
                    public String call() {
                        Step step = () -> helper();
                        Job job = () -> helper();
                        return job.work() + ", " + step.step();
                    }
                }""";
        Build build = Build.of(temp, Map.of("A", source), "-g:none", "-cp", Build.joined(Build.WEFT_AND_PROBE));

        Probe.Run<?> run = build.weave().run("A");

        assertThat(run.result()).isEqualTo("1 inner, 2 inner");
        assertThat(run.pins()).isEmpty();
    }

    @Test
    void theRunTimeCanAskWhatWasWoven() throws Exception {
        Build build = build(ADVISED
                + "class Heir extends Service {} class Idle extends Service { String serve() { return null; } }");
        try (URLClassLoader loader =
                build.weaveExcept(List.of("Advised", "Heir")).newLoader()) {
            assertThat(List.of("Service", "Advised", "Heir", "Idle"))
                    .map(name -> answersFor(loader.loadClass(name)))
                    .containsExactly("true true true", "false false false", "false true true", "true true false");
        }
        Runnable idle = () -> {};
        assertThat(Weaving.hasSeen(idle.getClass())).isTrue();
        assertThat(Weaving.hasSeen(String.class)).isFalse();
    }

    private static String answersFor(Class<?> type) {
        String descriptor = "()Ljava/lang/String;";
        return Weaving.hasSeen(type) + " " + Weaving.hasSeen(Weaving.declarer(type, "serve", descriptor)) + " "
                + (Weaving.tokenFor(type, "serve", descriptor) != Tokens.NONE);
    }

    @Test
    void aMethodInAnotherPackageDoesNotOverrideAPackagePrivateOne() throws Exception {
        Build build = build(Map.of(
                "a/Base", """
                public class Base { String go() { Caller.count++; return Caller.wait("base"); } }""",
                "a/Caller", """
                public class Caller {
                    public static int count;
                    static String wait(String value) { return later(value); }
                    public static String call(Base base) { return base.go(); }
                }""",
                "b/Main", """
                public class Main extends a.Base implements java.util.concurrent.Callable<String> {
                    String go() { return later("namesake"); }
                    public String call() { return a.Caller.call(this) + a.Caller.count + go(); }
                }"""));

        Probe.Run<?> run = build.weaveExcept(List.of("a/Base")).run("b.Main");

        assertThat(run.result()).isEqualTo("base1namesake");
        assertThat(run.pins()).singleElement().asString().contains("a.Base.go");
        assertThat(run.suspensions()).hasSize(1);
    }

    @Test
    void aValueOfAnInaccessibleClassPinsAndOfAnInaccessibleInterfaceDoesNot() throws Exception {
        Build build = build(Map.of(
                "a/Api", """
                public class Api {
                    public static Hidden hidden() { return new Hidden(); }
                    public static Secret secret() { return new Hidden(); }
                    public static int take(Hidden hidden, int n) { return hidden.one() + n; }
                    public static int keep(Secret secret, int n) { return secret.one() + n; }
                }
                interface Secret { int one(); }
                class Hidden implements Secret { public int one() { return 1; } }""",
                "b/Main", """
                public class Main implements java.util.concurrent.Callable<Integer> {
                    public Integer call() {
                        int first = a.Api.take(a.Api.hidden(), later(10));
                        return first + a.Api.keep(a.Api.secret(), later(100));
                    }
                }"""));

        Probe.Run<?> run = build.weave().run("b.Main");

        assertThat(run.result()).isEqualTo(112);
        assertThat(run.pins()).singleElement().asString().contains("Main.java:3", "inaccessible");
        assertThat(run.suspensions()).hasSize(1);
    }

    @Test
    void classesThatNameEachOtherAndAnAbsentOneLoadAndSuspend() throws Exception {
        Build build = build("""
                public class Main extends Ping implements java.util.concurrent.Callable<Integer> {
                    Absent optional(Absent absent) { return later(absent); }
                    public Integer call() { return ping(new Pong(), 3) + Pong.one(); }
                }
                class Ping { Ping self; int ping(Pong pong, int n) { return n == 0 ? later(0) : 1 + pong.pong(this, n); } }
                class Pong {
                    static int one() { return later(1); }
                    int pong(Ping ping, int n) { return ping.ping(this, n - 1); }
                    void optional(Absent absent) {}
                }
                class Absent {}""");
        Files.delete(build.file("Absent"));

        Probe.Run<?> run = build.weave().run("Main");

        assertThat(run.result()).isEqualTo(4);
        assertThat(run.pins()).isEmpty();
    }

    @Test
    void aClassInitialiserCanWaitForAMethodReferenceOnAnotherFiber() throws Exception {
        Build build = build("""
                public class Main implements java.util.concurrent.Callable<String> {
                    public String call() { return Table.LOADED; }
                }
                class Table {
                    static final String LOADED;
                    static {
                        try {
                            LOADED = dev.weft.fiber.Fiber.start(Loader::load).get(30, java.util.concurrent.TimeUnit.SECONDS);
                        } catch (Exception e) { throw new AssertionError(e); }
                    }
                }
                class Loader { static String load() { return later("loaded"); } }""");

        assertThat(build.weave().run("Main").result()).isEqualTo("loaded");
    }

    @Test
    void aCallThatInferenceMissedAsksForAMark() throws Exception {
        Build build = build("""
                public class Main implements java.util.concurrent.Callable<Object> {
                    public static java.util.function.Supplier<String> handedIn;
                    public Object call() { pause();
                        return handedIn.get(); }
                }""");
        try (URLClassLoader loader = build.weave().newLoader()) {
            Supplier<String> waiting = () -> Probe.later("value");
            loader.loadClass("Main").getField("handedIn").set(null, waiting);

            assertThat(Probe.run(Build.instantiate(loader, "Main")).pins())
                    .singleElement()
                    .asString()
                    .contains("Main.call(Main.java:4)", "@Suspendable", "rebuild from clean");
        }
    }

    @Test
    void aMarkedMethodsLambdasAndReferencesSuspendInAFunctionHandedIn() throws Exception {
        Build build = build("""
                public class Main implements java.util.concurrent.Callable<String> {
                    public static java.util.function.Supplier<String> handedIn;
                    interface Job { String go(); }
                    @dev.weft.fiber.Suspendable static Job[] jobs() { return new Job[] {() -> handedIn.get(), handedIn::get}; }
                    public String call() { return jobs()[0].go() + jobs()[1].go(); }
                }""");
        try (URLClassLoader loader = build.weave().newLoader()) {
            Supplier<String> waiting = () -> Probe.later("value");
            loader.loadClass("Main").getField("handedIn").set(null, waiting);

            Object result = Probe.suspending(Build.instantiate(loader, "Main"));

            assertThat(result).isEqualTo("valuevalue");
        }
    }

    @Test
    void weavingKeepsTheDefaultSerialVersion() throws Exception {
        Build build = build("""
                public class Main implements java.io.Serializable {
                    java.util.function.Supplier<String> later() { return this::get; }
                    String get() { pause(); return ""; }
                }""");
        long unwoven = serialVersionOf(build);

        assertThat(serialVersionOf(build.weave())).isEqualTo(unwoven);
    }

    private static long serialVersionOf(Build build) throws Exception {
        try (URLClassLoader loader = build.newLoader()) {
            return ObjectStreamClass.lookup(loader.loadClass("Main")).getSerialVersionUID();
        }
    }

    static IntStream releases() {
        return IntStream.of(8, 11, 17, 21, 25)
                .filter(release -> release <= Runtime.version().feature());
    }

    @ParameterizedTest
    @MethodSource("releases")
    void theLanguageOfEachReleaseSuspends(int release) throws Exception {
        String types = "sealed interface Shape {} record Dot(int x) implements Shape { int far() { return later(x); } }"
                + " record Line(Dot from, Dot to) implements Shape {}";
        String patterns = """
                switch ((Shape) new Line(new Dot(later(3)), new Dot(4))) {
                    case Line(Dot(int x), Dot to) when later(x) > 5 -> -1;
                    case Line(Dot from, Dot to) -> from.far() + to.far();
                    case Dot dot -> -2;
                }""";
        String records = "(Shape) new Dot(later(7)) instanceof Dot dot ? dot.far() : -1";
        String source = IMPORTS + """
                public class Main implements java.util.concurrent.Callable<String> {
                    private int seven() { return %s; }
                    class Inner { int get() { java.util.function.IntSupplier own = () -> seven(); return own.getAsInt(); } }
                    public String call() { return "got " + new Inner().get() + later("!"); }
                }""".formatted(release >= 21 ? patterns : release >= 17 ? records : "later(7)");
        Map<String, String> sources = Map.of("Main", source + (release >= 17 ? types : ""));
        String classPath = Build.joined(Build.WEFT_AND_PROBE);

        Probe.Run<?> run = Build.of(temp, sources, "-cp", classPath, "--release", "" + release)
                .weave()
                .run("Main");

        assertThat(run.result()).isEqualTo("got 7!");
        assertThat(run.pins()).isEmpty();
    }

    @Test
    void aDiscardedClassLoaderIsCollected() throws Exception {
        WeakReference<ClassLoader> loader = runAndDiscard(build(ADVISED).weave());

        await().until(() -> {
            System.gc();
            return loader.refersTo(null);
        });
    }

    private static WeakReference<ClassLoader> runAndDiscard(Build build) throws Exception {
        try (URLClassLoader loader = build.newLoader()) {
            assertThat(Probe.run(Build.instantiate(loader, "Main")).suspensions())
                    .hasSize(1);
            return new WeakReference<>(loader);
        }
    }

    private Build build(String main) throws IOException {
        return Build.of(temp, Map.of("Main", IMPORTS + main));
    }

    private Build build(Map<String, String> bodies) throws IOException {
        Map<String, String> sources = new HashMap<>();
        bodies.forEach((path, body) ->
                sources.put(path, "package " + path.substring(0, path.indexOf('/')) + ";" + IMPORTS + body));
        return Build.of(temp, sources);
    }
}
