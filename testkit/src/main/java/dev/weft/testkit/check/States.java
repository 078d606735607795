package dev.weft.testkit.check;

import dev.weft.actor.internal.Inspector.Address;
import dev.weft.actor.internal.Inspector.Resident;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Stacks;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.WaitCycles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says who waits for what. */
public final class States {
    private static final int MOST = 50;
    private static final Pattern TESTKITS_OWN =
            Pattern.compile("dev\\.weft\\.testkit\\.(sim\\.|Probe[.$]|SimulatedKit).*");

    private States() {}

    public static List<String> of(List<Task> tasks) {
        List<Task> sorted =
                tasks.stream().sorted(Comparator.comparing(Task::id)).toList();
        List<String> lines = new ArrayList<>();
        for (List<Task> cycle : WaitCycles.among(sorted)) {
            lines.add("These wait for each other in a ring: "
                    + cycle.stream().map(task -> Texts.of(task.name())).collect(Collectors.joining(", ")));
        }
        sorted.stream().limit(MOST).map(States::describe).forEach(lines::add);
        if (sorted.size() > MOST) {
            lines.add("and " + (sorted.size() - MOST) + " more");
        }
        return lines;
    }

    private static String describe(Task task) {
        Blocker blocker = task.waitingFor();
        int depth = task instanceof Resident actor ? ((Address) actor.ref()).mailboxDepth() : 0;
        String place = task.savedFrames().stream()
                .filter(frame -> !Stacks.isWefts(frame)
                        && !TESTKITS_OWN.matcher(frame.getClassName()).matches())
                .findFirst()
                .map(frame -> ", at " + frame)
                .orElse("");
        return Texts.of(task.name())
                + (blocker != null && !blocker.isReady()
                        ? " waits for " + blocker.describe()
                        : task.isRunning() ? " is running" : " can run")
                + (depth == 0 ? "" : ", with " + depth + " in its mailbox")
                + place;
    }
}
