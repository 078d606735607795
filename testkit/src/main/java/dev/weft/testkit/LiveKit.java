package dev.weft.testkit;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Engine;
import dev.weft.testkit.check.Leaks;
import dev.weft.testkit.check.Referee;
import dev.weft.testkit.check.States;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A kit on the real scheduler and the real clock. Any thread may make probes and set rules, but {@link #allowThreads}
 * and {@link #close} are for the test itself.
 */
public final class LiveKit extends TestKit implements AutoCloseable {
    private static final int MOST_FAILURES = 20;

    private final Leaks leaks = new Leaks();
    private final ActorSystem system;
    private final Queue<AssertionError> failures;

    private LiveKit(String name, Queue<AssertionError> failures) {
        super(new Referee((text, cause) -> {
            if (failures.size() < MOST_FAILURES) {
                failures.add(new AssertionError(cause == null ? text : text + ": " + cause, cause));
            }
        }));
        this.failures = failures;
        system = ActorSystem.builder(name).stopTimeout(Duration.ofSeconds(2)).build();
        referee.oversee(system);
    }

    /** For a test that does without {@link WeftTest}. The name is that of the system. */
    public static LiveKit create(String name) {
        return new LiveKit(name, new ConcurrentLinkedQueue<>());
    }

    @Override
    public ActorSystem system() {
        return system;
    }

    /** Lets threads outlive the test if their whole names match the regular expression. */
    public void allowThreads(String names) {
        leaks.allow(names);
    }

    /** What each actor and fiber is doing, a line each. */
    String state() {
        return String.join("\n  ", States.of(((Engine) system.scheduler()).tasks()));
    }

    /**
     * Closes the system, and waits for that and for up to a second for threads that are ending.
     *
     * @throws AssertionError the first thing that fails the test, with the others suppressed
     */
    @Override
    @Suspendable
    public void close() {
        long pins = system.scheduler().pinCount();
        if (pins > 0) {
            referee.onPin("Waits have pinned a fiber " + pins + " times. The log names the places");
        }
        system.close();
        leaks.remaining().forEach(leak -> failures.add(new AssertionError("The test has leaked " + leak)));
        AssertionError first = failures.poll();
        if (first != null) {
            failures.forEach(first::addSuppressed);
            throw first;
        }
    }
}
