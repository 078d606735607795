package dev.weft.cluster.chaos;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real JVMs under load, and faults. Its name keeps it out of {@code mvn verify}: {@code cluster/prove} runs it. */
@Timeout(value = 1, unit = TimeUnit.DAYS) // each wait has its own limit
class FaultProof {
    private static final Path FOLDER = Path.of("target", "proof").toAbsolutePath();
    private static final List<Fault> FAULTS = System.getProperty("weft.faults") == null
            ? List.of(Fault.values())
            : Stream.of(System.getProperty("weft.faults").split(","))
                    .map(Fault::valueOf)
                    .toList();

    private interface Plot {
        void play(Stage stage) throws Exception;
    }

    @Test
    void eachFaultOnce() throws Exception {
        prove(stage -> {
            for (Fault fault : FAULTS) {
                inflict(stage, fault, stage.siteOfSingleton(), FaultProof::holdForEffect);
            }
        });
    }

    @Test
    void faultsAtRandom() throws Exception {
        long seed = Long.getLong("weft.seed", System.nanoTime());
        Duration length = Duration.ofMinutes(Long.getLong("weft.minutes", 10));
        System.out.println("-Dweft.seed=" + seed);
        Random random = new Random(seed);
        prove(stage -> {
            List<Fault> deck = new ArrayList<>();
            for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() < end; ) {
                if (deck.isEmpty()) {
                    deck.addAll(FAULTS);
                    Collections.shuffle(deck, random);
                }
                inflict(stage, deck.remove(0), random.nextInt(Network.SITES), anyHold(random));
            }
        });
    }

    private static void holdForEffect(String what, Callable<Boolean> effect) {
        Stage.await(what).until(effect);
    }

    /** Half of the faults end at any moment, which may be just as the lease lapses or passes on. */
    private static Fault.Hold anyHold(Random random) {
        long millis = random.nextLong(NodeMain.LEASE.toMillis() * 3 / 2);
        return random.nextBoolean() ? FaultProof::holdForEffect : (what, effect) -> Thread.sleep(millis);
    }

    private static void inflict(Stage stage, Fault fault, int site, Fault.Hold hold) throws Exception {
        System.out.printf("%tT %-20s", LocalTime.now(ZoneId.systemDefault()), fault);
        System.out.printf(" node %-3d", stage.nodeAt(site));
        long from = System.nanoTime();
        fault.inflict(stage, site, hold);
        long to = System.nanoTime();
        stage.awaitHealth();
        System.out.printf(" lasted %4.1f s, well %4.1f s later%n", (to - from) / 1e9, (System.nanoTime() - to) / 1e9);
    }

    /** The history is checked even if the cluster did not heal, since it may tell why. */
    private static void prove(Plot plot) throws Exception {
        Files.createDirectory(FOLDER);
        try (Recorder recorder = new Recorder()) {
            Throwable stuck = catchThrowable(() -> run(plot, recorder));
            List<Event> history = recorder.history();
            List<String> violations = new ArrayList<>(Ownership.violations(history));
            violations.addAll(Delivery.violations(history));
            String summary = new Summary(history).text();
            System.out.print("\n" + summary);
            if (stuck != null || !violations.isEmpty()) {
                keep(history, violations);
                throw new AssertionError("See " + FOLDER + "\n" + firstOfEachKind(violations), stuck);
            }
            Files.writeString(FOLDER.resolve("passed.txt"), summary);
        }
    }

    private static void run(Plot plot, Recorder recorder) throws Exception {
        try (Stage stage = new Stage(FOLDER, recorder)) {
            stage.ensemble.start();
            for (int site : Stage.sites()) {
                stage.start(site);
            }
            stage.awaitHealth();
            plot.play(stage);
            stage.leave(Stage.sites());
        }
    }

    private static void keep(List<Event> history, List<String> violations) throws IOException {
        Files.write(
                FOLDER.resolve("history.txt"),
                history.stream().map(Event::toString).toList());
        Files.write(FOLDER.resolve("violations.txt"), violations);
    }

    private static String firstOfEachKind(List<String> violations) {
        return violations.stream().collect(groupingBy(text -> text.substring(0, text.indexOf(':')))).values().stream()
                .map(kind -> kind.size() + " times " + kind.get(0))
                .collect(joining("\n"));
    }
}
