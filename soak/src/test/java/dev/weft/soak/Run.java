package dev.weft.soak;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Plays all activities at once, in periods. Between two periods they rest, and the gauges are read. */
final class Run {
    interface Maker {
        Activity make(Site site) throws Exception;
    }

    private final Duration patience;
    private final List<Gauge> gauges;
    private final PrintStream out;
    private final List<Player> players = new ArrayList<>();

    /** Ends only with the first violation. */
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    /** {@code patience} is how long a round may outlast its period. A message may take half of that to turn up. */
    Run(Duration patience, List<Gauge> gauges, PrintStream out) {
        this.patience = patience;
        this.gauges = gauges;
        this.out = out;
    }

    void fail(Throwable violation) {
        failure.completeExceptionally(violation);
    }

    /** Whether every check held. */
    boolean play(Map<String, Maker> activities, long periods, Duration length, long seed) {
        LogWatch log = new LogWatch(this::fail);
        Site site = new Site(patience.dividedBy(2));
        try {
            for (Map.Entry<String, Maker> activity : activities.entrySet()) {
                players.add(new Player(activity.getKey(), activity.getValue().make(site), seed));
            }
            playPeriods(periods, length);
            out.println("Rounds: "
                    + players.stream()
                            .map(player -> "%s %,d".formatted(player.name, player.rounds()))
                            .collect(joining(", ")));
            out.println("Ledger: " + site.books);
            gauges.forEach(gauge -> out.println("Flat " + gauge.checkFlat()));
            close(site);
            out.println("PASSED with seed " + seed);
            return true;
        } catch (Exception | AssertionError violation) {
            site.dumps().forEach(out::println);
            printThreads();
            (violation instanceof ExecutionException ? violation.getCause() : violation).printStackTrace(out);
            out.println("FAILED with seed " + seed);
            Thread cleaner = new Thread(site::close, "closing");
            cleaner.setDaemon(true);
            cleaner.start(); // not awaited: what has stalled may never close
            return false;
        } finally {
            players.forEach(Player::dismiss);
            log.close();
        }
    }

    private void playPeriods(long periods, Duration length) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        for (long period = 1; period <= periods; period++) {
            long end = start + length.toNanos() / periods * period;
            CompletableFuture<?>[] rests = players.stream()
                    .map(player -> player.playUntil(end, failure))
                    .toArray(CompletableFuture<?>[]::new);
            if (!await(CompletableFuture.allOf(rests), Math.max(0, end - System.nanoTime()))) {
                throw new Violation(
                        "stalled: %s",
                        players.stream().filter(Player::isPlaying).toList());
            }
            out.printf(
                    "%5d s  %,d rounds, %s%n",
                    TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start),
                    players.stream().mapToLong(Player::rounds).sum(),
                    gauges.stream().map(Gauge::read).collect(joining(", ")));
        }
    }

    private void close(Site site) throws InterruptedException, ExecutionException {
        Player closer = new Player(
                "closing",
                random -> {
                    for (Player player : players) {
                        player.activity.close();
                    }
                    site.close();
                },
                0);
        try {
            Violation.check(await(closer.playUntil(System.nanoTime(), failure), 0), "stalled: closing");
        } finally {
            closer.dismiss();
        }
    }

    /** False if the work outlasts its time and the patience. Throws at the first violation. */
    private boolean await(CompletableFuture<?> work, long nanos) throws InterruptedException, ExecutionException {
        try {
            CompletableFuture.anyOf(failure, work).get(nanos + patience.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException stalled) {
            return false;
        }
    }

    private void printThreads() {
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            out.println("Thread \"" + thread.getName() + "\" " + thread.getState());
            for (StackTraceElement frame : frames) {
                out.println("    at " + frame);
            }
        });
    }
}
