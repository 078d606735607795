package dev.weft.testkit.check;

import dev.weft.actor.internal.Inspector.Resident;
import dev.weft.fiber.internal.DefaultEngine;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** Finds the threads, and the actors of the default system, that have begun since it was made. */
public final class Leaks {
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** The pools that the whole JVM shares, which keep their threads. */
    private static final Pattern SHARED = Pattern.compile(
            "weft-default-(carrier|spare|timer|watchdog|blocking)-.*|junit-.*"
                    + "|ForkJoinPool.*|CompletableFutureDelayScheduler|VirtualThread.*|process reaper.*|.*Poller.*|surefire-.*");

    private final Set<Thread> threads = Thread.getAllStackTraces().keySet();
    private final Set<Task> tasks = Set.copyOf(DefaultEngine.INSTANCE.tasks());
    private final List<Pattern> allowed = new ArrayList<>(List.of(SHARED));

    public void allow(String names) {
        allowed.add(Pattern.compile(names));
    }

    public List<String> newThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !threads.contains(thread) && !isOfJvm(thread))
                .map(Thread::getName)
                .filter(name ->
                        allowed.stream().noneMatch(names -> names.matcher(name).matches()))
                .map(name -> "the thread " + Log.quote(name))
                .sorted()
                .toList();
    }

    private static boolean isOfJvm(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return group == null || group.getParent() == null || group.getName().equals("InnocuousThreadGroup");
    }

    /** Gives those that are ending a moment. */
    public List<String> remaining() {
        for (long began = System.nanoTime(); ; LockSupport.parkNanos(5_000_000)) {
            List<String> left = new ArrayList<>(newThreads());
            for (Task task : DefaultEngine.INSTANCE.tasks()) {
                if (task instanceof Resident && !tasks.contains(task)) {
                    left.add("the " + task + " of the default system");
                }
            }
            if (left.isEmpty() || System.nanoTime() - began > GRACE_NANOS) {
                return left;
            }
        }
    }
}
