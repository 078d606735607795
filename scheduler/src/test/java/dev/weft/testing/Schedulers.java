package dev.weft.testing;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes schedulers for a test, and closes them after it. */
public final class Schedulers implements AfterEachCallback {
    private static final AtomicInteger SERIAL = new AtomicInteger();

    private final String name = "test" + SERIAL.incrementAndGet();
    private final List<Scheduler> made = new ArrayList<>();

    /** Polls often, and is patient enough for a busy machine. */
    public static ConditionFactory eventually() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30));
    }

    public Scheduler withCarriers(int carriers) {
        return with(SchedulerConfig.defaults().withCarriers(carriers));
    }

    public Scheduler with(SchedulerConfig config) {
        return keep(Scheduler.forkJoin(name, config));
    }

    public Scheduler agentDispatcher(IdleStrategy idle, SchedulerConfig config) {
        return keep(Scheduler.agentDispatcher(name, idle, config));
    }

    private Scheduler keep(Scheduler scheduler) {
        made.add(scheduler);
        return scheduler;
    }

    /** Waits until the fiber waits, and tells for what. */
    public String awaitWaiting(Fiber<?> fiber) {
        Callable<Blocker> blocker = () -> made.stream()
                .flatMap(scheduler -> ((Engine) scheduler).tasks().stream())
                .filter(task -> task.handle() == fiber)
                .map(task -> task.waitingFor())
                .filter(Objects::nonNull)
                .findAny()
                .orElse(null);
        return eventually().until(blocker, Objects::nonNull).describe();
    }

    /** The live platform threads of these schedulers whose role begins with the text. */
    public List<Thread> threads(String role) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("weft-" + name + "-" + role))
                .toList();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        made.forEach(Scheduler::close);
    }
}
