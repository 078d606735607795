package dev.weft.bench.scale;

import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;

/** The time and memory of one run, step by step and for each unit. A step lasts from the call before. */
final class Meter {
    private final int size;
    private final Map<String, Double> costs = new LinkedHashMap<>();
    private long baseline;
    private long began;

    Meter(int size) {
        this.size = size;
    }

    /** Ends the set-up, which is neither timed nor weighed. */
    void begin() {
        baseline = liveBytes();
        began = System.nanoTime();
    }

    void time(String step) {
        time(step, size);
    }

    void time(String step, int units) {
        long now = System.nanoTime();
        costs.put(step + ", ns", (double) (now - began) / units);
        began = now;
    }

    void weigh(String what) {
        costs.put(what + ", bytes", (double) (liveBytes() - baseline) / size);
        began = System.nanoTime();
    }

    Map<String, Double> costs() {
        return costs;
    }

    static void check(String what, long expected, long actual) {
        if (actual != expected) {
            throw new IllegalStateException(what + " should be " + expected + ", but is " + actual);
        }
    }

    static long sumBelow(long n) {
        return n * (n - 1) / 2;
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
