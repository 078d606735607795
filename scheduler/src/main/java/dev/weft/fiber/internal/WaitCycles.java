package dev.weft.fiber.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds tasks that wait for each other in a ring, while they run. Waits that were seen one after another need not have
 * overlapped, so a ring counts only if a second look finds every member still in the very same wait.
 */
public final class WaitCycles {
    private WaitCycles() {}

    /** Each cycle once, with every task waiting for the next. */
    public static List<List<Task>> among(Collection<? extends Task> tasks) {
        List<List<Task>> cycles = new ArrayList<>();
        Map<Task, Blocker> seen = new HashMap<>();
        for (Task first : tasks) {
            List<Task> path = new ArrayList<>();
            Task next = first;
            Blocker blocker;
            while (next != null && (blocker = waitOf(next)) != null && seen.putIfAbsent(next, blocker) == null) {
                path.add(next);
                next = blocker.awaited();
            }
            if (path.contains(next)) {
                List<Task> cycle = path.subList(path.indexOf(next), path.size());
                if (cycle.stream().allMatch(member -> waitOf(member) == seen.get(member))) {
                    cycles.add(cycle);
                }
            }
        }
        return cycles;
    }

    private static @Nullable Blocker waitOf(Task task) {
        Blocker blocker = task.waitingFor();
        return blocker == null || blocker.isReady() ? null : blocker;
    }
}
