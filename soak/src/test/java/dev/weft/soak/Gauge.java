package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongSupplier;

/** A resource that must stay flat. Pools come and go, so it has grown only if it no longer comes back down. */
final class Gauge {
    private final String unit;
    private final long slack;
    private final LongSupplier source;
    private final List<Long> readings = new ArrayList<>();

    Gauge(String unit, long slack, LongSupplier source) {
        this.unit = unit;
        this.slack = slack;
        this.source = source;
    }

    static List<Gauge> ofThisJvm() {
        List<Gauge> gauges = new ArrayList<>();
        gauges.add(new Gauge("KiB of heap", 1024, Gauge::liveKibibytes));
        gauges.add(new Gauge("threads", 24, ManagementFactory.getThreadMXBean()::getThreadCount));
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
            gauges.add(new Gauge("descriptors", 8, unix::getOpenFileDescriptorCount));
        }
        return gauges;
    }

    private static long liveKibibytes() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getType() == MemoryType.HEAP)
                        .map(MemoryPoolMXBean::getCollectionUsage)
                        .mapToLong(usage -> usage.getUsed())
                        .sum()
                / 1024;
    }

    String read() {
        long reading = source.getAsLong();
        readings.add(reading);
        return "%,d %s".formatted(reading, unit);
    }

    /** Compares the lowest reading of the last quarter with the highest of the first. */
    String checkFlat() {
        int quarter = Math.max(1, readings.size() / 4);
        long early = Collections.max(readings.subList(0, quarter));
        long late = Collections.min(readings.subList(readings.size() - quarter, readings.size()));
        String trend = "%s: at most %,d in the first quarter, at least %,d in the last".formatted(unit, early, late);
        check(late <= early + slack, "growth in %s", trend);
        return trend;
    }
}
