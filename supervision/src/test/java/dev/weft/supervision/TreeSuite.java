package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.testing.LogCapture;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A system for trees of {@link Worker}s. No test may pin, or let an assertion fail inside an actor. */
abstract class TreeSuite {
    /** Longer than a test may take. */
    static final Duration LONG = Duration.ofMinutes(5);

    static final Duration SHORT = Duration.ofMillis(10);

    @RegisterExtension
    final LogCapture log = new LogCapture();

    /** Starts and ends, as in {@code otp-traces.txt}. */
    final BlockingQueue<String> events = new LinkedBlockingQueue<>();

    final BlockingQueue<Object> received = new LinkedBlockingQueue<>();
    final Queue<DeadLetter> deadLetters = new ConcurrentLinkedQueue<>();
    final CompletableFuture<Boolean> gate = new CompletableFuture<>();

    ActorSystem system;

    @BeforeEach
    void createSystem() {
        use(ActorSystem.builder("test").killGrace(LONG));
    }

    void use(ActorSystem.Builder settings) {
        if (system != null) {
            system.close();
        }
        system = settings.build();
        system.onDeadLetter(deadLetters::add);
    }

    @AfterEach
    void closeAndCheck() {
        gate.complete(true);
        system.close();
        for (LogRecord record : log.records("")) {
            if (record.getThrown() instanceof AssertionError failed) {
                throw failed;
            }
        }
        assertThat(log.messages("is pinned")).isEmpty();
    }

    ChildSpec<Object> worker(String name) {
        return worker(name, MailboxConfig.unbounded());
    }

    ChildSpec<Object> worker(String name, MailboxConfig mailbox) {
        return ChildSpec.of(name, () -> new Worker(this, name, mailbox)).shutdown(LONG);
    }

    /** A worker whose {@code init()} waits for the gate. */
    ChildSpec<Object> slowToStart(String name) {
        return ChildSpec.of(name, () -> new Worker(this, name, MailboxConfig.unbounded()) {
            @Override
            protected void init() throws Exception {
                awaitGate(name);
                super.init();
            }
        });
    }

    /** A worker whose second start waits in its supplier for the gate, and so keeps a restart pending. */
    ChildSpec<Object> slowToRestart(String name, MailboxConfig mailbox) {
        AtomicInteger starts = new AtomicInteger();
        return ChildSpec.of(name, () -> {
                    if (starts.incrementAndGet() == 2) {
                        awaitGate(name);
                    }
                    return new Worker(this, name, mailbox);
                })
                .shutdown(LONG);
    }

    private void awaitGate(String name) {
        events.add("?" + name);
        try {
            Fiber.await(gate);
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts the tree, and forgets the events of that. */
    Supervisor start(SupervisorSpec spec) {
        Supervisor tree = spec.start(system);
        events.clear();
        return tree;
    }

    /** Returns once the worker is waiting for the latch, and so has stopped receiving. */
    static void hold(ActorRef<Object> worker, CompletableFuture<?> until, Worker.Order then) throws Exception {
        CompletableFuture<Boolean> held = new CompletableFuture<>();
        order(worker, self -> {
            held.complete(true);
            Fiber.await(until);
            then.run(self);
        });
        held.get();
    }

    static void hang(ActorRef<Object> worker) throws Exception {
        hold(worker, new CompletableFuture<>(), self -> {});
    }

    static void order(ActorRef<Object> worker, Worker.Order order) {
        worker.send(order);
    }

    static Object ping(ActorRef<Object> worker) {
        return worker.ask(reply -> reply, LONG);
    }

    /** Takes as many events as are expected, which are separated by spaces. */
    void expect(String expected) throws InterruptedException {
        assertThat(take(events, expected.split(" ", -1).length)).containsExactly(expected.split(" ", -1));
    }

    /** Waits until the ref is down, and gives the word for its last exit. */
    static String endOf(ActorRef<?> ref) throws Exception {
        try {
            return LocalActor.get(ref, 20, TimeUnit.SECONDS) == null ? "shutdown" : "normal";
        } catch (ExecutionException ended) {
            return ended.getMessage().contains("Killed") ? "killed" : "boom";
        }
    }

    /** Gives the reason in the notice of a watch that is set before this returns. */
    CompletableFuture<ExitReason> watch(ActorRef<?> ref) {
        CompletableFuture<ExitReason> reason = new CompletableFuture<>();
        Actor<ExitReason, Object> watcher = new Actor<>() {
            @Override
            protected Object doRun() throws InterruptedException {
                return reason.complete(receive());
            }
        };
        system.spawn(watcher);
        watcher.watch(ref, ExitMessage::reason);
        return reason;
    }

    List<Object> lost() {
        return deadLetters.stream().map(DeadLetter::message).toList();
    }
}
