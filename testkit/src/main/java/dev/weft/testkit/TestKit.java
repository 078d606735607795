package dev.weft.testkit;

import dev.weft.actor.ActorSystem;
import dev.weft.testkit.check.Referee;
import java.util.Objects;

/**
 * A test's own actor system, and the rules by which that test fails. By default it fails if an actor crashes, or if an
 * actor or a thread outlives it. {@link WeftTest} and {@link Simulated} give one to each test.
 */
public abstract sealed class TestKit permits LiveKit, SimulatedKit {
    final Referee referee;

    TestKit(Referee referee) {
        this.referee = referee;
    }

    /** The test's system, which the kit closes. */
    public abstract ActorSystem system();

    /** A new probe, under a name for reports. */
    public final <M> Probe<M> probe(String name) {
        return Probe.spawn(system(), Objects.requireNonNull(name, "name"));
    }

    /** Lets actors crash with this exception, or with one that it has caused. */
    public final void allowCrash(Class<? extends Throwable> type) {
        referee.expected.add(Objects.requireNonNull(type, "type"));
    }

    /** From now until the system closes, a dead letter fails the test. */
    public final void failOnDeadLetters() {
        referee.forbidsDeadLetters = true;
    }

    /** A wait that pins an actor's fiber fails the test. */
    public final void failOnPins() {
        referee.forbidsPins = true;
    }
}
