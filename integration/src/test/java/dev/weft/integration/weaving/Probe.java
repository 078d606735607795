package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.FiberLocal;
import dev.weft.fiber.Strand;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Weaving;
import dev.weft.fiber.internal.Weaving.PinCause;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A wait that takes no time but always tries to suspend, and a record of whether each one did. */
public final class Probe implements Blocker {
    private static final FiberLocal<Probe> CURRENT = new FiberLocal<>();

    /** The result of a run, the saved frames of each suspension, the cause of each pin, and which waits pinned. */
    record Run<T>(T result, List<List<StackTraceElement>> suspensions, List<PinCause> pins, List<Boolean> pinned) {}

    private final Task task = Task.current();
    private final List<List<StackTraceElement>> suspensions = new ArrayList<>();
    private final List<PinCause> pins = new ArrayList<>();
    private final List<Boolean> pinned = new ArrayList<>();

    private Probe() {}

    /** Does nothing on a thread. */
    public static void pause() {
        Probe probe = Strand.current().isFiber() ? CURRENT.get() : null;
        if (probe != null) {
            probe.task.park(probe);
        }
    }

    /** Gives the value back after a pause. */
    public static <T> T later(T value) {
        pause();
        return value;
    }

    static <T> Run<T> run(Callable<T> body) throws Exception {
        return Fiber.start(() -> record(body)).get(50, TimeUnit.SECONDS);
    }

    /** Runs a body that must suspend, and never pin. */
    static <T> T suspending(Callable<T> body) throws Exception {
        Run<T> run = run(body);
        assertThat(run.pins()).isEmpty();
        assertThat(run.suspensions()).isNotEmpty();
        return run.result();
    }

    @Suspendable
    private static <T> Run<T> record(Callable<T> body) throws Exception {
        Probe probe = new Probe();
        CURRENT.set(probe);
        return new Run<>(body.call(), probe.suspensions, probe.pins, probe.pinned);
    }

    /** Asked once for each wait: by the carrier after a suspension, or by the fiber itself if it is pinned. */
    @Override
    public boolean isReady() {
        boolean stayed = task.isBlocked();
        pinned.add(stayed);
        if (stayed) {
            pins.add(Weaving.explainPin());
        } else {
            suspensions.add(task.savedFrames());
        }
        return true;
    }

    @Override
    public String describe() {
        return "nothing";
    }
}
