package dev.weft.behavior;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.LocalActor;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import dev.weft.testing.LogCapture;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test with its unsupervised actors and its clients on fibers, and again on threads. No test may pin. */
@ParameterizedClass
@EnumSource(BehaviorSuite.On.class)
abstract class BehaviorSuite {
    enum On {
        FIBERS,
        THREADS
    }

    /** Longer than a test may take. */
    static final Duration LONG = Duration.ofMinutes(5);

    static final Duration SHORT = Duration.ofMillis(10);

    @RegisterExtension
    final LogCapture log = new LogCapture();

    final BlockingQueue<Object> events = new LinkedBlockingQueue<>();
    final BlockingQueue<DeadLetter> deadLetters = new LinkedBlockingQueue<>();
    final CompletableFuture<Boolean> gate = new CompletableFuture<>();

    @Parameter
    On on;

    ActorSystem system;

    @BeforeEach
    void createSystem() {
        system = ActorSystem.builder("test").killGrace(LONG).build();
        system.onDeadLetter(deadLetters::add);
    }

    @AfterEach
    void closeAndCheck() {
        gate.complete(true);
        system.close();
        assertThat(log.messages("is pinned")).hasSize(expectedPins());
    }

    int expectedPins() {
        return 0;
    }

    <M> ActorRef<M> spawn(Actor<M, ?> actor) {
        return on == On.FIBERS ? system.spawn(actor) : system.spawnThread(actor);
    }

    <M> ActorRef<M> supervise(String name, Supplier<? extends Actor<M, ?>> supplier) {
        return supervise(ChildSpec.of(name, supplier));
    }

    <M> ActorRef<M> supervise(ChildSpec<M> child) {
        return SupervisorSpec.oneForOne("top")
                .maxRestarts(1_000, LONG)
                .child(child)
                .start(system)
                .ref(child);
    }

    /** Runs the code in an actor. */
    <V> V asClient(Callable<V> code) throws Exception {
        return LocalActor.get(spawn(new Actor<Object, V>() {
            @Override
            protected V doRun() throws Exception {
                assertThat(Strand.current().isFiber()).isEqualTo(on == On.FIBERS);
                return code.call();
            }
        }));
    }

    /** A wait that is sure to suspend or pin. */
    static void pause() {
        try {
            Fiber.sleep(1);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void expect(Object... expected) throws InterruptedException {
        assertThat(take(events, expected.length)).containsExactly(expected);
    }

    static AskException failureOf(CompletableFuture<?> ask) {
        return (AskException)
                catchThrowableOfType(ExecutionException.class, ask::get).getCause();
    }

    static Throwable crashOf(ActorRef<?> actor) {
        return catchThrowableOfType(ExecutionException.class, () -> LocalActor.join(actor))
                .getCause();
    }
}
