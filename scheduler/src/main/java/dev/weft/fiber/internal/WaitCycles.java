package dev.weft.fiber.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds tasks that wait for each other in a ring. */
public final class WaitCycles {
    private WaitCycles() {}

    /** Each cycle once, with every task waiting for the next. A snapshot, which is exact only if nothing runs. */
    public static List<List<Task>> among(Collection<Task> tasks) {
        List<List<Task>> cycles = new ArrayList<>();
        Set<Task> seen = new HashSet<>();
        for (Task first : tasks) {
            List<Task> path = new ArrayList<>();
            Task next = first;
            for (; next != null && seen.add(next); next = awaitedBy(next)) {
                path.add(next);
            }
            if (path.contains(next)) {
                cycles.add(path.subList(path.indexOf(next), path.size()));
            }
        }
        return cycles;
    }

    private static @Nullable Task awaitedBy(Task task) {
        Blocker blocker = task.waitingFor();
        return blocker == null || blocker.isReady() ? null : blocker.awaited();
    }
}
