package dev.weft.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.ActorSystem;
import dev.weft.channel.Channels;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.testing.LogCapture;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A system of {@link Puppet}s. These tests are outside Weft's packages, whose frames a dump leaves out. */
abstract class OperationsSuite {
    static final Duration LONG = Duration.ofMinutes(5);
    static final String HOSTILE = "a\"b\nSystem \"forged\"\r\u2028<script>]; click a0 %%{init}%% `*?:=,\\";

    @RegisterExtension
    final LogCapture log = new LogCapture();

    final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    ActorSystem system;

    interface Question {
        Object answer(Puppet self) throws Exception;
    }

    @BeforeEach
    void createSystem() {
        use(ActorSystem.builder("test"));
    }

    void use(ActorSystem.Builder settings) {
        if (system != null) {
            system.close();
        }
        system = settings.stopTimeout(Duration.ofMillis(50)).build();
    }

    @AfterEach
    void closeSystem() {
        gate.complete(true);
        system.close();
    }

    ActorRef<Object> spawn(String name) {
        return system.spawn(new Puppet(name));
    }

    ActorRef<Object> spawn(String name, int size, Channels.OverflowPolicy policy) {
        return system.spawn(new Puppet(name, new MailboxConfig(size, policy)));
    }

    static ChildSpec<Object> child(String name) {
        return ChildSpec.of(name, () -> new Puppet(null));
    }

    static void act(ActorRef<Object> puppet, Puppet.Act act) {
        puppet.send(act);
    }

    static Object ask(ActorRef<Object> puppet, Question question) {
        return puppet.<Object>ask(reply -> (Puppet.Act) self -> reply.send(question.answer(self)), LONG);
    }

    static void ping(ActorRef<Object> puppet) {
        assertThat(puppet.<Object>ask(reply -> reply, LONG)).isEqualTo("pong");
    }

    static void crash(ActorRef<Object> puppet, String why) {
        act(puppet, self -> {
            throw new IllegalStateException(why);
        });
    }

    /** Returns once it receives nothing more until the gate opens. */
    void hold(ActorRef<Object> puppet) {
        puppet.<Object>ask(
                reply -> (Puppet.Act) self -> {
                    reply.send(true);
                    Fiber.await(gate);
                },
                LONG);
    }

    /** Has it wait for the gate under a monitor. */
    void pin(ActorRef<Object> puppet) {
        act(puppet, self -> {
            synchronized (self) {
                Fiber.await(gate);
            }
        });
    }

    /** Has it block its carrier until the gate opens. */
    void stall(ActorRef<Object> puppet) {
        act(puppet, self -> gate.get());
    }

    ActorSnapshot awaitState(ActorRef<?> actor, ActorSnapshot.State state) {
        return until(
                        () -> system.dump().filter(each -> each.ref() == actor).actors(),
                        found -> found.size() == 1 && found.get(0).state() == state)
                .get(0);
    }

    static <T> T until(Callable<T> look, Predicate<T> wanted) {
        return Awaitility.await()
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(look, wanted);
    }
}
