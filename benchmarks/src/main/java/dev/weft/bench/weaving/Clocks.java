package dev.weft.bench.weaving;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** Milliseconds on the wall, of this thread in user mode, and in the garbage collector's pauses. */
record Clocks(double wall, double user, double collector) {
    static Clocks now() {
        return new Clocks(
                System.nanoTime() / 1e6,
                ManagementFactory.getThreadMXBean().getCurrentThreadUserTime() / 1e6,
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .mapToDouble(GarbageCollectorMXBean::getCollectionTime)
                        .sum());
    }

    Clocks plus(Clocks other) {
        return new Clocks(wall + other.wall, user + other.user, collector + other.collector);
    }

    Clocks minus(Clocks other) {
        return new Clocks(wall - other.wall, user - other.user, collector - other.collector);
    }
}
