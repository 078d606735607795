package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent and the command line, each in a JVM of its own. */
class LaunchIT {
    private static final String JAR = System.getProperty("weft.agent");
    private static final String AGENT = "-javaagent:" + JAR;
    private static final Output ON_A_FIBER = new Output(0, "counted 3 on a fiber", "");

    /** Its packages begin like the JDK's. */
    private static final Map<String, String> COUNTER = Map.of(
            "sunrise/Clock", """
            package sunrise;
            public interface Clock {
                void tick() throws InterruptedException;
                static Clock slow() { return () -> dev.weft.fiber.Fiber.sleep(20); }
            }""",
            "javafoo/Main", """
            package javafoo;
            import dev.weft.actor.*;
            public class Main extends BasicActor<sunrise.Clock, String> {
                protected String doRun() throws InterruptedException {
                    sunrise.Clock clock = receive();
                    int count = 0;
                    for (int i = 0; i < 3; i++) { count++; clock.tick(); }
                    return "counted " + count + " on a " + (dev.weft.fiber.Strand.current().isFiber() ? "fiber" : "thread");
                }
                public static void main(String[] arguments) throws Exception {
                    java.util.logging.Logger log = java.util.logging.Logger.getLogger("dev.weft.fiber");
                    // A busy machine may make the watchdog speak, which is not the weaver's doing.
                    log.setFilter(entry -> entry.getMessage().matches("(?s).*(pinned|woven).*"));
                    try (ActorSystem system = ActorSystem.create("test")) {
                        ActorRef<sunrise.Clock> counter = system.spawn(new Main());
                        counter.send(sunrise.Clock.slow());
                        System.out.print(LocalActor.<String>get(counter));
                    }
                    java.lang.ref.Reference.reachabilityFence(log);
                }
            }""");

    /** Runs the counter from the path that it is given. */
    private static final Map<String, String> HOST = Map.of("Host", """
            import java.io.File;
            import java.net.*;
            public class Host {
                public static void main(String[] arguments) throws Exception {
                    java.util.List<URL> path = new java.util.ArrayList<>();
                    for (String entry : arguments[0].split(File.pathSeparator)) path.add(new File(entry).toURI().toURL());
                    ClassLoader child = new URLClassLoader(path.toArray(URL[]::new));
                    child.loadClass("javafoo.Main").getMethod("main", String[].class).invoke(null, (Object) arguments);
                }
            }""");

    @TempDir
    Path temp;

    @Test
    void withNoWeavingItRunsOnAThreadAndSaysHowToWeave() throws Exception {
        Output output = java("-cp", withWeft(Build.of(temp, COUNTER).classes()), "javafoo.Main");

        assertThat(output.out()).isEqualTo("counted 3 on a thread");
        assertThat(output.err().lines())
                .filteredOn(line -> line.contains("weft-maven-plugin"))
                .hasSize(1);
    }

    @Test
    void theAgentWeavesAFolderOrAJarInSilence() throws Exception {
        Build build = Build.of(temp, COUNTER);

        assertThat(java(AGENT, "-cp", withWeft(build.classes()), "javafoo.Main"))
                .isEqualTo(ON_A_FIBER);
        assertThat(java(AGENT, AGENT, "-cp", withWeft(build.jar()), "javafoo.Main"))
                .isEqualTo(ON_A_FIBER);
    }

    @Test
    void theAgentWorksWhenTheJvmFindsItsClassesElsewhereFirst() throws Exception {
        Path classes = Build.of(temp, COUNTER).classes();
        Path libraryJar = Path.of(JAR.replace("-agent.jar", ".jar"));
        Path libraryFolder = libraryJar.resolveSibling("classes");

        for (Path library : List.of(libraryJar, libraryFolder)) {
            assertThat(library).exists();
            assertThat(java(AGENT, "-cp", withWeft(classes, library), "javafoo.Main"))
                    .isEqualTo(ON_A_FIBER);
        }
        assertThat(java(AGENT, "-Xbootclasspath/a:" + JAR, "-cp", withWeft(classes), "javafoo.Main"))
                .isEqualTo(ON_A_FIBER);
    }

    @Test
    void theCommandLineWeavesAndTheAgentThenChangesNothing() throws Exception {
        Path classes = Build.of(temp, COUNTER).classes();

        Output weaving = java("-jar", JAR, "--class-path", Build.joined(Build.WEFT), classes.toString());

        assertThat(weaving.out()).startsWith("Wove ").hasLineCount(1);
        assertThat(weaving.err()).isEmpty();
        assertThat(java("-cp", withWeft(classes), "javafoo.Main")).isEqualTo(ON_A_FIBER);
        assertThat(java(AGENT, "-cp", withWeft(classes), "javafoo.Main")).isEqualTo(ON_A_FIBER);
    }

    @Test
    void theCommandLineNamesWhatIsMissing() throws Exception {
        Output output = java("-jar", JAR, Build.of(temp, COUNTER).classes().toString());

        assertThat(output.status()).isOne();
        assertThat(output.err()).hasLineCount(1).contains("Main.class", "dev.weft.actor.BasicActor");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "package some.where;"})
    void theAgentWeavesAProgramRunFromItsSourceFile(String header) throws Exception {
        Path folder = Files.createDirectories(temp.resolve("some/where"));
        Path source = Files.writeString(folder.resolve("Hello.java"), header + """
                import dev.weft.fiber.*;
                public class Hello {
                    public static void main(String[] arguments) throws Exception {
                        System.out.print(Fiber.start(() -> "counted " + new Counter().three()
                                + " on a " + (Strand.current().isFiber() ? "fiber" : "thread")).get());
                    }
                }
                class Counter {
                    int three() throws InterruptedException { return one() + one() + one(); }
                    int one() throws InterruptedException { Fiber.sleep(20); return 1; }
                }""");

        assertCountsUnpinned(java(AGENT, "-cp", withWeft(), source.toString()));
    }

    @Test
    void theAgentWeavesClassesThatLoadAtOnceAndLogsADamagedOne() throws Exception {
        Build build = Build.of(temp, Map.of("Main", """
                import dev.weft.fiber.*;
                import java.util.*;
                public class Main {
                    static final java.util.concurrent.CyclicBarrier START = new java.util.concurrent.CyclicBarrier(3);
                    static class A { static int one() throws Exception { Fiber.sleep(20); return 1; } }
                    static class B { static int one() throws Exception { return A.one(); } }
                    static class C { static int one() throws Exception { return B.one(); } }
                    static class Damaged {}
                    public static void main(String[] arguments) throws Exception {
                        List<Thread> loaders = new ArrayList<>();
                        for (String name : List.of("Main$A", "Main$B", "Main$C")) loaders.add(new Thread(() -> {
                            try { START.await(); Class.forName(name); } catch (Exception e) { throw new AssertionError(e); }
                        }));
                        loaders.forEach(Thread::start);
                        for (Thread loader : loaders) loader.join();
                        try { new Damaged(); } catch (ClassFormatError refused) { System.err.println("refused"); }
                        System.out.print(Fiber.start(() -> "counted " + (A.one() + B.one() + C.one())
                                + " on a " + (Strand.current().isFiber() ? "fiber" : "thread")).get());
                    }
                }"""));
        Path damaged = build.file("Main$Damaged");
        Files.write(damaged, Arrays.copyOf(Files.readAllBytes(damaged), 100));

        Output output = java(AGENT, "-cp", withWeft(build.classes()), "Main");

        assertCountsUnpinned(output);
        assertThat(output.err())
                .containsOnlyOnce("Main$Damaged.class: the class file is truncated")
                .contains("refused")
                .doesNotContain("AssertionError");
    }

    @Test
    void theAgentWeavesInAChildLoader() throws Exception {
        Path plugin = Build.of(temp, COUNTER).jar();
        Build host = Build.of(temp, HOST);

        assertThat(java(AGENT, "-cp", withWeft(host.classes()), "Host", plugin.toString()))
                .isEqualTo(ON_A_FIBER);
    }

    @Test
    void theAgentWeavesInAChildLoaderThatHoldsWeftToo() throws Exception {
        Build host = Build.of(temp, HOST);
        String plugin = withWeft(Build.of(temp, COUNTER).jar());

        assertThat(java(AGENT, "-cp", host.classes().toString(), "Host", plugin))
                .isEqualTo(ON_A_FIBER);
    }

    @Test
    void aModuleThatReachesWeftOnlyThroughAnotherIsWovenEitherWay() throws Exception {
        Map<String, String> librarySources = Map.of(
                "module-info", "module library { requires dev.weft.scheduler; exports library; }",
                "library/Tasks", """
                package library;
                import dev.weft.fiber.*;
                public class Tasks {
                    public static String run(java.util.concurrent.Callable<String> task) throws Exception { return Fiber.start(task).get(); }
                    public static int one() throws InterruptedException { Fiber.sleep(20); return 1; }
                    public static String strand() { return Strand.current().isFiber() ? "fiber" : "thread"; }
                }""");
        Map<String, String> appSources = Map.of(
                "module-info", "module app { requires library; }",
                "app/Main", """
                package app;
                import static library.Tasks.*;
                public class Main {
                    public static void main(String[] arguments) throws Exception {
                        System.out.print(run(() -> "counted " + (one() + one() + one()) + " on a " + strand()));
                    }
                }""");
        Path library = Build.of(temp, librarySources, "-p", withWeft()).classes();
        Path app = Build.of(temp, appSources, "-p", withWeft(library)).classes();

        assertCountsUnpinned(java(AGENT, "-p", withWeft(app, library), "-m", "app/app.Main"));

        assertThat(java("-jar", JAR, "-cp", withWeft(), library.toString()).status())
                .isZero();
        assertThat(java("-jar", JAR, "-cp", withWeft(library), app.toString()).status())
                .isZero();
        assertCountsUnpinned(java("-p", withWeft(app, library), "-m", "app/app.Main"));
    }

    private static void assertCountsUnpinned(Output output) {
        assertThat(output.out()).as(output.err()).isEqualTo(ON_A_FIBER.out());
        assertThat(output.err()).doesNotContain("pinned");
    }

    private static String withWeft(Path... entries) {
        List<Path> path = new ArrayList<>(List.of(entries));
        path.addAll(Build.WEFT);
        return Build.joined(path);
    }

    private Output java(String... arguments) throws IOException, InterruptedException {
        return Output.ofJava(temp, arguments);
    }
}
