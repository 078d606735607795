package dev.weft.testkit;

import static dev.weft.testkit.Scripted.call;
import static dev.weft.testkit.Scripted.serve;
import static dev.weft.testkit.Scripted.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Strand;
import dev.weft.testing.LogCapture;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs tests that are meant to fail, in a launcher of their own. */
class ExtensionTest {
    private static final List<ActorSystem> SYSTEMS = new CopyOnWriteArrayList<>();
    private static final List<Runnable> TIDY = new CopyOnWriteArrayList<>();

    @RegisterExtension
    final LogCapture log = new LogCapture();

    @WeftTest
    static class Samples {
        @Test
        void passes(ActorSystem system, TestKit kit) {
            assertThat(system).isSameAs(kit.system());
            SYSTEMS.add(system);
            serve(system, "still running", message -> true);
        }

        @Test
        void crashes(TestKit kit) throws InterruptedException {
            Probe<Object> probe = kit.probe("probe");
            ActorRef<Object> divider = serve(kit.system(), "divider", n -> 1 / (int) n);
            probe.watch(divider);
            divider.send(0);
            probe.expectExit(divider);
        }

        @Test
        void mayCrash(TestKit kit) throws InterruptedException {
            kit.allowCrash(ArithmeticException.class);
            crashes(kit);
        }

        @Test
        void losesALetter(TestKit kit) throws Exception {
            Scripted brief = start(kit, "brief", self -> {});
            brief.join();
            brief.ref().send("allowed");
            kit.failOnDeadLetters();
            brief.ref().send("forbidden");
        }

        @Test
        void pins(TestKit kit) throws Exception {
            kit.failOnPins();
            start(kit, "looper", self -> List.of(1).forEach(n -> Strand.park(Duration.ofMillis(300))))
                    .join();
        }

        @Test
        void leaks(LiveKit kit) {
            CompletableFuture<Boolean> release = new CompletableFuture<>();
            new Thread(release::join, "forgotten").start();
            new Thread(release::join, "cache-1").start();
            kit.allowThreads("cache-\\d");
            ActorRef<Object> homeless = new Scripted("homeless", Scripted::receive).spawn();
            TIDY.add(() -> release.complete(homeless.trySend("end")));
            start(kit, "deaf", self -> Strand.park());
        }

        @Test
        @Timeout(value = 500, unit = TimeUnit.MILLISECONDS)
        void hangs(LiveKit kit) throws Exception {
            Scripted waiter = start(kit, "waiter", Scripted::receive);
            while (!kit.state().contains("waiter waits")) {
                Thread.onSpinWait(); // the timeout's interrupt must not end this
            }
            waiter.join();
        }

        @Simulated(seeds = 7)
        void isSimulated(ActorSystem system, TestInfo info) {
            assertThat(info.getDisplayName()).startsWith("isSimulated");
            assertThat((int) call(serve(system, "echo", n -> n), 1)).isOne();
            SYSTEMS.add(system);
        }

        @Simulated
        void assumes() {
            assumeTrue(false);
        }

        @Simulated
        void races(SimulatedKit kit) throws Exception {
            PlantedBug.ORDER_OF_TWO_SENDERS.run(kit, false);
        }

        @Simulated(replay = "2/s1.6.4/24/BWE5YfYQ5HgFdjaxitIXEee4")
        void replays(SimulatedKit kit) throws Exception {
            SYSTEMS.add(kit.system());
            races(kit);
        }
    }

    @BeforeEach
    @AfterEach
    void tidy() {
        TIDY.forEach(Runnable::run);
        TIDY.clear();
        SYSTEMS.clear();
    }

    /** The messages of what has failed the test. */
    private static List<String> run(String name) {
        Method method = Arrays.stream(Samples.class.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findAny()
                .orElseThrow();
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectMethod(Samples.class, method))
                                .build(),
                        listener);
        assertThat(listener.getSummary().getTestsStartedCount()).isOne();
        List<String> messages = new ArrayList<>();
        listener.getSummary().getFailures().forEach(failure -> {
            messages.add(failure.getException().getMessage());
            Arrays.stream(failure.getException().getSuppressed())
                    .map(Throwable::getMessage)
                    .forEach(messages::add);
        });
        return messages;
    }

    @Test
    void eachTestGetsASystemThatIsThenClosed() {
        assertThat(run("passes")).isEmpty();
        assertThat(run("passes")).isEmpty();
        assertThat(SYSTEMS).hasSize(2).doesNotHaveDuplicates().allMatch(ActorSystem::isClosed);
    }

    @Test
    void aCrashFailsItUnlessThatIsAllowed() {
        assertThat(run("crashes")).singleElement().asString().contains("\"divider\" crashed", "ArithmeticException");
        assertThat(run("mayCrash")).isEmpty();
    }

    @Test
    void deadLettersAndPinsFailItIfItAsks() {
        assertThat(run("losesALetter")).singleElement().asString().contains("RECIPIENT_DOWN", "forbidden");
        assertThat(run("pins")).singleElement().asString().contains("pinned a fiber");
    }

    @Test
    void leaksAreNamed() {
        assertThat(run("leaks"))
                .containsExactly(
                        "The actor \"deaf\" has leaked: it did not stop when its system closed",
                        "The test has leaked the thread \"forgotten\"",
                        "The test has leaked the actor \"homeless\" of the default system");
    }

    @Test
    void aTimeoutShowsTheActors() {
        assertThat(run("hangs")).singleElement().asString().contains("timed out", "waiter waits for a message");
    }

    @Test
    void aSimulatedTestRunsOnceForEachSeed() {
        assertThat(run("isSimulated")).isEmpty();
        assertThat(SYSTEMS).hasSize(7).doesNotHaveDuplicates().allMatch(ActorSystem::isClosed);
    }

    @Test
    void theLineOfAFailureReplaysItInOneRun() {
        String report = run("races").get(0);
        assertThat(run("replays")).containsExactly(report);
        assertThat(SYSTEMS).hasSize(1);
    }

    @Test
    void aFailedAssumptionIsNoFailure() {
        assertThat(run("assumes")).isEmpty();
    }
}
