package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ReplyTo;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.testing.LogCapture;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives a test nodes on loopback, each in a system of its own, and closes them. */
@ExtendWith(BufferLeaks.class)
abstract class RemoteSuite {
    static final Duration LONG = Duration.ofSeconds(30);

    sealed interface Protocol {}

    /** A {@link Probe} replies with the value. */
    record Echo(Object value, ReplyTo<Object> reply) implements Protocol {}

    /** A {@link Probe} keeps this one. */
    record Question(ReplyTo<Object> reply) implements Protocol {}

    record Introduce(ActorRef<Object> ref) implements Protocol {}

    @SuppressWarnings("ArrayRecordComponent")
    record Bulk(int number, byte[] padding) implements Protocol {
        Bulk(int number) {
            this(number, new byte[1000]);
        }
    }

    @RegisterExtension
    final LogCapture log = new LogCapture();

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    final class Site {
        final ActorSystem system;
        final Queue<DeadLetter> deadLetters = new ConcurrentLinkedQueue<>();
        final Node node;

        Site(UnaryOperator<NodeBuilder> settings) throws IOException, InterruptedException {
            this(ActorSystem.builder("site").stopTimeout(Duration.ofMillis(100)), settings);
        }

        Site(ActorSystem.Builder ofSystem, UnaryOperator<NodeBuilder> settings)
                throws IOException, InterruptedException {
            system = closeLater(ofSystem.build());
            system.onDeadLetter(deadLetters::add);
            node = settings.apply(Node.builder(system)
                            .messages(Protocol.class)
                            .failureTimeout(LONG)
                            .reconnectBackoff(Duration.ofMillis(1), Duration.ofMillis(20))
                            .closeTimeout(Duration.ofMillis(200)))
                    .start();
        }

        Probe probe() {
            return probe(MailboxConfig.unbounded());
        }

        Probe probe(MailboxConfig mailbox) {
            Probe probe = new Probe(mailbox);
            system.spawn(probe);
            return probe;
        }

        /** This site's ref to an actor of another. */
        ActorRef<Object> refTo(Site home, ActorRef<Object> actor) throws IOException, InterruptedException {
            home.node.expose("it", actor, Object.class);
            try {
                return node.lookup(home.node.address(), "it", Object.class, LONG)
                        .orElseThrow();
            } finally {
                home.node.hide("it");
            }
        }

        List<DeadLetter> deadLetters(DeadLetter.Reason reason) {
            return deadLetters.stream()
                    .filter(letter -> letter.reason() == reason)
                    .toList();
        }
    }

    Site site() throws IOException, InterruptedException {
        return new Site(builder -> builder);
    }

    Site site(UnaryOperator<NodeBuilder> settings) throws IOException, InterruptedException {
        return new Site(settings);
    }

    /** A site that advertises the proxy. */
    Site siteBehind(Proxy proxy, UnaryOperator<NodeBuilder> settings) throws IOException, InterruptedException {
        Site site = site(builder -> settings.apply(builder.advertise("127.0.0.1", proxy.port())));
        proxy.forwardTo(site.node.boundPort());
        return site;
    }

    Proxy proxy() throws IOException {
        return closeLater(new Proxy());
    }

    /** For a node whose port is dialled or bound after it has closed, when another process could otherwise have it. */
    int reservedPort() throws IOException {
        return closeLater(new Ports()).reserve();
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    static Object echo(ActorRef<Object> probe, Object value) {
        return probe.<Object>ask(reply -> new Echo(value, reply), LONG);
    }

    static CompletableFuture<Object> question(ActorRef<Object> probe) {
        return probe.<Object>askAsync(Question::new, LONG);
    }

    static AskException failureOf(CompletableFuture<?> ask) {
        ExecutionException failed = catchThrowableOfType(ExecutionException.class, ask::get);
        assertThat(failed).hasCauseInstanceOf(AskException.class);
        return (AskException) failed.getCause();
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await().pollInterval(Duration.ofMillis(2)).atMost(LONG).until(condition);
    }
}
