package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.testing.LogCapture;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.LogRecord;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test on woven fibers and on threads. No test may pin, or let an assertion fail inside an actor. */
@ParameterizedClass
@EnumSource(ActorSuite.Strands.class)
abstract class ActorSuite {
    enum Strands {
        FIBERS,
        THREADS
    }

    interface Step {
        @Suspendable
        void run() throws Exception;
    }

    /** Longer than a test may take. */
    static final Duration LONG = Duration.ofMinutes(5);

    static final Duration SHORT = Duration.ofMillis(10);
    static final ExitReason NORMAL = new ExitReason.Normal();
    static final ExitReason SHUTDOWN = new ExitReason.Shutdown();
    static final ExitReason KILLED = new ExitReason.Killed();
    static final ExitReason NO_ACTOR = new ExitReason.NoActor();

    @RegisterExtension
    final LogCapture log = new LogCapture();

    final Queue<DeadLetter> deadLetters = new ConcurrentLinkedQueue<>();
    final RuntimeException boom = new IllegalStateException("boom");
    final Gate gate = new Gate();

    @Parameter
    Strands strands;

    ActorSystem system;
    boolean pinsOnPurpose;

    private final Queue<Script> scripts = new ConcurrentLinkedQueue<>();

    @BeforeEach
    void createSystem() {
        use(ActorSystem.builder("test"));
    }

    /** Replaces the system. Unless told otherwise, it declares nobody dead however slow the machine is. */
    void use(ActorSystem.Builder settings) {
        if (system != null) {
            system.close();
        }
        if (settings.killGrace.equals(ActorSystem.builder("defaults").killGrace)) {
            settings.killGrace(LONG);
        }
        system = settings.build();
        system.onDeadLetter(deadLetters::add);
    }

    @AfterEach
    void closeAndCheck() {
        scripts.forEach(script -> script.ref().kill());
        system.close();
        for (LogRecord record : log.records("")) {
            if (record.getThrown() instanceof AssertionError failed) {
                throw failed;
            }
        }
        assertThat(scripts)
                .filteredOn(script -> script.strand.isDone())
                .allMatch(script -> script.strand.join().isFiber() == (strands == Strands.FIBERS));
        if (!pinsOnPurpose) {
            assertThat(log.messages("is pinned")).isEmpty();
        }
    }

    <A extends Actor<?, ?>> A start(A actor) {
        Actor<?, ?> spawned = actor;
        if (strands == Strands.FIBERS) {
            system.spawn(spawned);
        } else {
            system.spawnThread(spawned);
        }
        if (actor instanceof Script script) {
            scripts.add(script);
        }
        return actor;
    }

    Script spawn(Script.Body body) {
        return start(new Script(body));
    }

    Script spawn(MailboxConfig mailbox, Script.Body body) {
        return start(new Script(mailbox, body));
    }

    Script trapping(Script.Body body) {
        return start(new Script.Trapping(MailboxConfig.unbounded(), body));
    }

    /** Runs the body in an actor, to its end. */
    void run(Script.Body body) throws Exception {
        spawn(body).join();
    }

    /** Ends at its first message: by throwing it if it can, else normally. */
    Script mortal() {
        return spawn(self -> {
            if (self.receive() instanceof Exception thrown) {
                throw thrown;
            }
        });
    }

    Script dead() throws Exception {
        Script dead = spawn(self -> {});
        dead.join();
        return dead;
    }

    /** Sends a {@link #mortal} its message, and waits for its end. */
    static void end(Script mortal, Object message) {
        mortal.ref().send(message);
        thrownBy(mortal::join);
    }

    /** Null if nothing is thrown. Woven, unlike AssertJ's, so that the step may wait. */
    static Throwable thrownBy(Step step) {
        try {
            step.run();
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /** Returns once the actor waits for something whose description contains the text. */
    static void awaitWaiting(Actor<?, ?> actor, String text) {
        await().pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30))
                .until(() -> {
                    var blocker = actor.spawned().waitingFor();
                    return blocker != null && blocker.describe().contains(text);
                });
    }

    static void sendAll(ActorRef<Object> ref, Object... messages) {
        for (Object message : messages) {
            ref.send(message);
        }
    }

    List<Object> lost(DeadLetter.Reason reason) {
        return deadLetters.stream()
                .filter(letter -> letter.reason() == reason)
                .map(DeadLetter::message)
                .toList();
    }

    static Stream<MailboxConfig> bounded(int size, OverflowPolicy... policies) {
        return Stream.of(policies)
                .flatMap(policy -> Stream.of(new MailboxConfig(size, policy), MailboxConfig.ring(size, policy)));
    }
}
