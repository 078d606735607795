package dev.weft.soak;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** The command: {@code [MINUTES [SEED [ACTIVITY...]]]}. Exits with 1 on a violation, and 2 on bad arguments. */
public final class Soak {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    static final Map<String, Run.Maker> ACTIVITIES = new TreeMap<>(Map.of(
            "trees", Trees::new,
            "keys", Keys::new,
            "policies", Policies::new,
            "watches", Watches::new,
            "clocks", Clocks::new,
            "selects", Selects::new,
            "rings", Rings::new,
            "sockets", Sockets::new,
            "pins", Pins::new,
            "nodes", Nodes::new));

    private static final Duration PERIOD = Duration.ofSeconds(15);
    private static final int FEWEST_PERIODS = 8;

    private Soak() {}

    public static void main(String[] arguments) {
        try {
            System.exit(soak(List.of(arguments)) ? 0 : 1);
        } catch (IllegalArgumentException bad) {
            System.err.println("soak/run: " + bad.getMessage());
            System.err.println("usage: soak/run [MINUTES [SEED [ACTIVITY...]]], with any of " + ACTIVITIES.keySet());
            System.exit(2);
        } catch (Throwable reportFailed) {
            try {
                reportFailed.printStackTrace();
            } finally {
                Runtime.getRuntime().halt(1); // an open system would keep the JVM alive, also with a full heap
            }
        }
    }

    private static boolean soak(List<String> arguments) {
        double minutes = arguments.isEmpty() ? 30 : Double.parseDouble(arguments.get(0));
        if (!(minutes > 0 && minutes <= 1_000_000)) {
            throw new IllegalArgumentException("the minutes must be above 0 and at most a million, not " + minutes);
        }
        long seed = arguments.size() < 2 ? new SplittableRandom().nextInt(1 << 30) : Long.parseLong(arguments.get(1));
        Map<String, Run.Maker> chosen = new TreeMap<>();
        for (String name : arguments.size() > 2 ? arguments.subList(2, arguments.size()) : ACTIVITIES.keySet()) {
            if (!ACTIVITIES.containsKey(name)) {
                throw new IllegalArgumentException("there is no activity named '" + name + "'");
            }
            chosen.put(name, ACTIVITIES.get(name));
        }
        System.out.printf(
                "Soaking for %s minutes with seed %d, on Java %s with %d MiB of heap%n",
                minutes, seed, Runtime.version(), Runtime.getRuntime().maxMemory() >> 20);
        Run run = new Run(PATIENCE, Gauge.ofThisJvm(), System.out);
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> run.fail(thrown));
        Duration length = Duration.ofMillis((long) (minutes * 60_000));
        return run.play(chosen, Math.max(FEWEST_PERIODS, length.dividedBy(PERIOD)), length, seed);
    }
}
