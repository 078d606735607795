package dev.weft.bench.weaving;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.spi.Woven;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Runs an unwoven and a woven copy of a {@link Batch} in alternate iterations, the unwoven first. A machine's speed can
 * drift between forks by more than weaving costs, but hardly between neighbouring iterations.
 *
 * <p>Both run on a fiber, since on JMH's own thread a woven method would skip most of what weaving adds.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 20, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 60, time = 40, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
public class CallsBenchmark {
    @Param("dev.weft.bench.weaving.Checkout")
    public String className = "";

    private final Scheduler scheduler =
            Scheduler.forkJoin("calls", SchedulerConfig.defaults().withFailOnPin(true));

    /** The first is the one whose turn it is. */
    private final List<Batch> copies = new ArrayList<>();

    @Setup
    public void load() throws ReflectiveOperationException {
        copies.add(copyFrom(new UnwovenLoader(className), false));
        copies.add(copyFrom(getClass().getClassLoader(), true));
    }

    @Benchmark
    public long batch() throws InterruptedException, ExecutionException {
        return onAFiber(copies.get(0)::run);
    }

    @TearDown(Level.Iteration)
    public void changeTurns() {
        Collections.swap(copies, 0, 1);
    }

    /** The copies agree, and the woven one could have suspended: here it does wait, and a pin would throw. */
    @TearDown
    public void check() throws InterruptedException, ExecutionException {
        try (scheduler) {
            Batch unwoven = copies.get(0);
            Batch woven = copies.get(1);
            if (onAFiber(woven::run) != unwoven.run() || onAFiber(woven::runWaiting) != unwoven.runWaiting()) {
                throw new IllegalStateException(className + " gives another result when it is woven");
            }
        }
    }

    private Batch copyFrom(ClassLoader loader, boolean woven) throws ReflectiveOperationException {
        Class<? extends Batch> type = loader.loadClass(className).asSubclass(Batch.class);
        if (type.isAnnotationPresent(Woven.class) != woven) {
            throw new IllegalStateException(className + " should be " + (woven ? "woven by the agent" : "unwoven"));
        }
        return type.getConstructor().newInstance();
    }

    private long onAFiber(Callable<Long> body) throws InterruptedException, ExecutionException {
        return Fiber.start(scheduler, "batch", body).get();
    }
}
