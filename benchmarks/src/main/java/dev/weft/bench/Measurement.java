package dev.weft.bench;

import com.sun.management.ThreadMXBean;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Measures a trial in this JVM, and refuses one that computes a wrong result. */
record Measurement(Duration warmUp, Duration time) {
    private static final int LEAST_WARM_UP_ROUNDS = 1;
    static final int LEAST_ROUNDS = 3;

    Map<Figure, Double> take(Workload workload, Trial trial) throws Exception {
        Work work = workload.work;
        return switch (trial) {
            case Trial.Exchanges exchanges -> speedAndLatency(workload, (Work.Timed) work, exchanges);
            case Trial.Rounds rounds -> speed(workload, (Work.Timed) work, rounds);
            case Trial.Crowd crowd -> footprint((Work.Idle) work, crowd);
            case Trial.Delays delays -> fairness((Work.Fairness) work, delays);
        };
    }

    private Map<Figure, Double> speed(Workload workload, Work.Timed work, Trial.Rounds trial) throws Exception {
        Callable<Long> round = () -> timeRound(work, trial);
        repeat(round, LEAST_WARM_UP_ROUNDS, workload.warmUp(warmUp));
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getTotalThreadAllocatedBytes();
        Samples nanos = repeat(round, LEAST_ROUNDS, time);
        double allocated = (double) (threads.getTotalThreadAllocatedBytes() - before);
        return Map.of(
                Figure.SCORE,
                workload.score(work.operations(), nanos.median()),
                Figure.ALLOCATED,
                allocated / nanos.count() / work.operations());
    }

    private Map<Figure, Double> speedAndLatency(Workload workload, Work.Timed work, Trial.Exchanges trial)
            throws Exception {
        repeat(() -> timeRound(work, trial), LEAST_WARM_UP_ROUNDS, warmUp);
        List<long[]> rounds = new ArrayList<>();
        Samples nanos = repeat(
                () -> {
                    long round = timeRound(work, trial);
                    rounds.add(trial.latencies());
                    return round;
                },
                LEAST_ROUNDS,
                time);
        Samples latencies = new Samples();
        rounds.stream().flatMapToLong(Arrays::stream).forEach(latencies::add);
        return Map.of(
                Figure.SCORE, workload.score(work.operations(), nanos.median()),
                Figure.MESSAGE_P50, latencies.percentile(50) / 1e6,
                Figure.MESSAGE_P99, latencies.percentile(99) / 1e6);
    }

    /** The score is from the mean round, since the medians of two JVMs may fall in different spells of the machine. */
    Map<Figure, Double> takeInTurns(Workload workload, Trial.Rounds trial) throws Exception {
        Work.Timed work = (Work.Timed) workload.work;
        System.gc(); // or only the larger of two set-ups would be old, and pay the collector's barrier for old objects
        repeat(() -> timeRound(work, trial), LEAST_WARM_UP_ROUNDS, workload.warmUp(warmUp));
        long nanos = 0;
        long operations = 0;
        while (Turns.awaitOwn()) {
            nanos += timeRound(work, trial);
            operations += work.operations();
        }
        return Map.of(Figure.SCORE, workload.score(operations, (double) nanos));
    }

    private static long timeRound(Work.Timed work, Trial.Rounds trial) throws Exception {
        long start = System.nanoTime();
        long checksum = trial.round();
        long nanos = System.nanoTime() - start;
        check(work, work.checksum(), checksum);
        return nanos;
    }

    private static Map<Figure, Double> footprint(Work.Idle work, Trial.Crowd crowd) throws Exception {
        long before = liveBytes();
        crowd.gather();
        long after = liveBytes();
        check(work, work.checksum(), crowd.dismiss());
        return Map.of(Figure.SCORE, (double) (after - before) / work.actors());
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private Map<Figure, Double> fairness(Work.Fairness work, Trial.Delays trial) throws Exception {
        repeat(() -> trial.messageDelay() + trial.timerDelay(), LEAST_WARM_UP_ROUNDS, warmUp);
        long[] before = trial.progress();
        Samples messages = repeat(trial::messageDelay, work.samples(), time);
        Samples timers = repeat(trial::timerDelay, work.samples(), time);
        long[] after = trial.progress();
        for (int pair = 0; pair < work.pairs(); pair++) {
            if (after[pair] == before[pair]) {
                throw new IllegalStateException("Pair " + pair + " made no progress while the delays were measured");
            }
        }
        return Map.of(
                Figure.MESSAGE_P50, messages.percentile(50) / 1e6,
                Figure.MESSAGE_P99, messages.percentile(99) / 1e6,
                Figure.TIMER_P50, timers.percentile(50) / 1e6,
                Figure.TIMER_P99, timers.percentile(99) / 1e6);
    }

    private static Samples repeat(Callable<Long> sample, int leastCount, Duration leastTime) throws Exception {
        Samples samples = new Samples();
        long end = System.nanoTime() + leastTime.toNanos();
        while (samples.count() < leastCount || System.nanoTime() - end < 0) {
            samples.add(sample.call().doubleValue());
        }
        return samples;
    }

    private static void check(Work work, long expected, long actual) {
        if (actual != expected) {
            throw new IllegalStateException(work + " should compute " + expected + ", but computed " + actual);
        }
    }
}
