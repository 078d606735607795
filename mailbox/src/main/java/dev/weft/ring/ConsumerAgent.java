package dev.weft.ring;

import dev.weft.agent.Agent;
import dev.weft.agent.AgentControl;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run, in the hands of a driver of the user's. Each ends when the other does. */
final class ConsumerAgent implements Agent {
    private final Run run;
    private final AtomicReference<@Nullable AgentControl> driver = new AtomicReference<>();

    /** Drivers that came second. Their close hooks must leave the run to the first. */
    private final Queue<Task> refused = new ConcurrentLinkedQueue<>();

    ConsumerAgent(Run run) {
        this.run = run;
    }

    @Override
    public void onStart(AgentControl control) {
        if (!driver.compareAndSet(null, control)) {
            refused.add(Task.current());
            throw new IllegalStateException("The agent of " + run.consumer
                    + " has been started before: an agent serves one run, and resume() makes the next");
        }
        run.driveBy(Task.current());
        try {
            run.begin(control::wake);
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    @Override
    public int doWork() {
        AgentControl control = control();
        run.driveBy(Task.current());
        int work = 0;
        try {
            work = run.goesOn() ? run.step() : 0;
        } catch (Throwable thrown) {
            fail(thrown);
        }
        if (!run.goesOn()) {
            control.end();
        }
        return work;
    }

    private void fail(Throwable thrown) {
        run.fail(thrown);
        if (thrown instanceof KilledError killed) {
            throw killed;
        }
        control().fail(thrown);
    }

    /** A stage that loses its last consumer unasked would jam the ring in silence. */
    @Override
    public void onClose() {
        if (refused.remove(Task.current())) {
            return;
        }
        run.driveBy(Task.current());
        if (run.goesOn() && run.consumer.haltAndLeaveNone()) {
            run.fail(new IllegalStateException(
                    "The agent of " + run.consumer + " was ended by its driver: shut the ring down, or halt the"
                            + " consumer, first",
                    control().failure().orElse(null)));
        }
        run.end();
    }

    private AgentControl control() {
        return Objects.requireNonNull(driver.get(), "An agent must be started before it works");
    }

    @Override
    public String roleName() {
        return run.name();
    }
}
