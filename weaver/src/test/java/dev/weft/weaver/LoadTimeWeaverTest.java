package dev.weft.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The agent's transformer, called as the JVM calls it. */
class LoadTimeWeaverTest extends ProjectSuite {
    private static final int THREADS = 8;

    private final Logger logger = Logger.getLogger("dev.weft.weaver");
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final LoadTimeWeaver agent = new LoadTimeWeaver((Instrumentation) Proxy.newProxyInstance(
            null, new Class<?>[] {Instrumentation.class}, (proxy, method, arguments) -> new Class<?>[0]));

    @BeforeEach
    void listen() {
        logger.setFilter(entry -> !log.add(entry.getLevel() + " " + entry.getMessage()));
    }

    @AfterEach
    void stopListening() {
        logger.setFilter(null);
    }

    @Test
    void badInputIsLoggedOnceAndLeftAsItIs() throws IOException {
        Project app = weft.dependent("class A { int run() { return dev.weft.fiber.Fiber.pause(); } }");
        byte[] whole = Files.readAllBytes(app.file("A"));
        byte[] future = ByteBuffer.wrap(whole.clone()).putShort(6, (short) 99).array();

        try (URLClassLoader loader = loaderOf(app)) {
            assertThat(transform(loader, "A", Arrays.copyOf(whole, whole.length / 2)))
                    .isNull();
            assertThat(transform(loader, "A", "remember the milk".getBytes(UTF_8)))
                    .isNull();
            assertThat(transform(loader, "A", future)).isNull();
            assertThat(transform(loader, "A", whole)).isNotNull();
        }

        assertThat(log)
                .allMatch(line -> line.startsWith("WARNING A.class: ") && line.endsWith("(the class stays unwoven)"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("truncated"),
                        line -> assertThat(line).contains("not a class file"),
                        line -> assertThat(line).contains("version 99 (Java 55)"));
    }

    @Test
    void anErrorIsLoggedToo() {
        ClassLoader broken = new ClassLoader(null) {
            @Override
            public URL getResource(String name) {
                throw new NoClassDefFoundError("Helper");
            }
        };

        assertThat(transform(broken, "A", new byte[0])).isNull();
        assertThat(log).containsExactly("WARNING A.class: cannot be woven: java.lang.NoClassDefFoundError: Helper");
    }

    @Test
    void theMarkIsFoundAmongOtherAnnotationsAndOnlyAsOne() throws IOException {
        Project app = weft.dependent("""
                import java.lang.annotation.*;
                @A.Rich(nested = @Deprecated(since = "1"), kinds = {ElementType.TYPE, ElementType.FIELD}, size = 7)
                class A {
                    @Retention(RetentionPolicy.RUNTIME) @interface Rich { Deprecated nested(); ElementType[] kinds(); long size(); }
                    String text = "Ldev/weft/fiber/spi/Woven;";
                    int run() { return dev.weft.fiber.Fiber.pause(); }
                }""");

        try (URLClassLoader loader = loaderOf(app)) {
            byte[] woven = transform(loader, "A", Files.readAllBytes(app.file("A")));

            assertThat(woven).isNotNull();
            assertThat(transform(loader, "A", woven)).isNull();
        }
        assertThat(log).isEmpty();
    }

    /** Each class waits only through the next, and they lie by turns in two folders. */
    @Test
    void threadsThatLoadAtOnceGetWhatOneThreadGets() throws Exception {
        Project even = weft.dependent(IntStream.range(0, THREADS)
                .mapToObj(n -> "class C" + n + " { static int pause() { return "
                        + (n + 1 < THREADS ? "C" + (n + 1) : "dev.weft.fiber.Fiber") + ".pause(); } }")
                .toArray(String[]::new));
        Project odd = new Project(Files.createTempDirectory(temp, "odd"), List.of());
        List<byte[]> originals = new ArrayList<>();
        for (int n = 0; n < THREADS; n++) {
            originals.add(Files.readAllBytes(even.file("C" + n)));
            Files.move(even.file("C" + n), (n % 2 == 0 ? even : odd).file("C" + n));
        }
        List<byte[]> expected = new ArrayList<>();
        try (URLClassLoader loader = loaderOf(even, odd)) {
            for (int n = 0; n < THREADS; n++) {
                expected.add(transform(loader, "C" + n, originals.get(n)));
                assertThat(WovenMark.on(ClassFiles.parse(n, expected.get(n), 0)).methods())
                        .containsExactly("pause()I");
            }
        }

        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (int round = 0; round < 20; round++) {
                try (URLClassLoader loader = loaderOf(even, odd)) {
                    assertThat(transformAtOnce(threads, loader, originals)).containsExactlyElementsOf(expected);
                }
            }
        } finally {
            threads.shutdownNow();
        }
        assertThat(log).isEmpty();
    }

    private List<byte[]> transformAtOnce(ExecutorService threads, ClassLoader loader, List<byte[]> originals)
            throws Exception {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        List<Callable<byte[]>> loads = IntStream.range(0, THREADS)
                .<Callable<byte[]>>mapToObj(n -> () -> {
                    start.await();
                    return transform(loader, "C" + n, originals.get(n));
                })
                .toList();
        List<byte[]> woven = new ArrayList<>();
        for (Future<byte[]> load : threads.invokeAll(loads)) {
            woven.add(load.get());
        }
        return woven;
    }

    private byte[] transform(ClassLoader loader, String name, byte[] bytes) {
        return agent.transform(loader.getUnnamedModule(), loader, name, null, null, bytes);
    }

    private static URLClassLoader loaderOf(Project... projects) throws IOException {
        List<URL> path = new ArrayList<>(List.of(weft.url()));
        for (Project project : projects) {
            path.add(project.url());
        }
        return new URLClassLoader(path.toArray(URL[]::new), null);
    }
}
