package dev.weft.behavior;

import static dev.weft.actor.AskException.Reason.TARGET_DIED;
import static dev.weft.actor.AskException.Reason.TARGET_DOWN;
import static dev.weft.actor.AskException.Reason.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.LocalActor;
import dev.weft.mailbox.MailboxConfig;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** What a stub and a JDK proxy must both do. */
abstract class ProxyServerContract<T extends ShelvesApi> extends BehaviorSuite {
    abstract Class<T> type();

    abstract T implementation();

    /** Runs code that calls a proxy, where that does not pin. */
    abstract <V> V calling(Callable<V> code) throws Exception;

    ProxyServer<T> server() {
        return new ProxyServer<>("shelves", MailboxConfig.unbounded(), type(), implementation());
    }

    T proxy(ActorRef<Invocation<T>> server) {
        return ProxyServer.proxy(type(), server, LONG);
    }

    @Test
    void carriesEveryKindOfValue() throws Exception {
        T shelves = proxy(spawn(server()));

        List<Object> results = calling(() -> Arrays.asList(
                shelves.add(2),
                shelves.add(1L << 40, 1),
                shelves.half(3),
                shelves.initial("tea"),
                shelves.echo(null),
                shelves.mix(true, (byte) -2, 'c', (short) 4, 5, 6, 7, 8, new int[] {9}, "x", "y")));

        assertThat(results)
                .containsExactly(2, (1L << 40) + 1, 1.5, 't', null, "[true, -2, c, 4, 5, 6, 7.0, 8.0, [9], [x, y]]");
    }

    @Test
    void servesInheritedGenericAndDefaultMethods() throws Exception {
        T shelves = proxy(spawn(server()));
        Echo<String> erased = shelves;
        IntSupplier ofTheJdk = shelves;

        assertThat(calling(() -> List.of(
                        erased.echo("a"),
                        shelves.echo("b"),
                        ofTheJdk.getAsInt(),
                        shelves.where(),
                        shelves.overridden())))
                .containsExactly("a", "b", 0, "shelves", "the implementation's");
    }

    @Test
    void aVoidMethodIsACallUnlessItIsACast() throws Exception {
        T implementation = implementation();
        T shelves = proxy(spawn(new ProxyServer<>(type(), implementation)));

        assertThat(calling(() -> {
                    shelves.add(3);
                    shelves.clear();
                    int afterClear = implementation.getAsInt();
                    shelves.addLater(CompletableFuture.completedFuture(4));
                    return List.of(afterClear, shelves.getAsInt());
                }))
                .containsExactly(0, 4);
    }

    @Test
    void aCastDoesNotWaitAndATimeoutEndsACall() throws Exception {
        CompletableFuture<Integer> amount = new CompletableFuture<>();
        ActorRef<Invocation<T>> server = system.spawnThread(server());

        proxy(server).addLater(amount);
        T hasty = ProxyServer.proxy(type(), server, SHORT);

        assertThat(catchThrowableOfType(AskException.class, () -> hasty.add(1)).reason())
                .isEqualTo(TIMEOUT);
        amount.complete(5);
        assertThat(proxy(server).getAsInt()).isEqualTo(6);
    }

    @Test
    void anExpectedFailureIsThrownToTheCallerAndSparesTheServer() throws Exception {
        T shelves = proxy(spawn(server()));
        List<Exception> expected =
                List.of(new FileNotFoundException(), new NumberFormatException(), new RefusedException("no"));

        for (Exception thrown : expected) {
            assertThat(calling(() -> {
                        try {
                            shelves.declaresSome(thrown);
                            return null;
                        } catch (IOException | RuntimeException caught) {
                            return caught;
                        }
                    }))
                    .isSameAs(thrown);
        }
        assertThatThrownBy(() -> shelves.declaresAll(new IOException("checked")))
                .hasMessage("checked");
        assertThat(shelves.add(1)).isOne();
    }

    @Test
    void anyOtherFailureIsACrashThatTheProxyOutlives() {
        T shelves = proxy(supervise("shelves", this::server));

        for (Throwable thrown : List.of(new ArithmeticException(), new InterruptedException(), new LinkageError())) {
            assertThat(shelves.add(1)).isOne();
            AskException failure = catchThrowableOfType(AskException.class, () -> shelves.declaresAll(thrown));
            assertThat(failure.reason()).isEqualTo(TARGET_DIED);
            assertThat(failure).cause().isSameAs(thrown);
        }
        assertThat(log.messages("crashed")).hasSize(3);
    }

    @Test
    void aCastThatFailsIsACrash() throws Exception {
        ActorRef<Invocation<T>> server = spawn(server());

        proxy(server).addLater(CompletableFuture.failedFuture(new IOException("declared, but to nobody")));

        assertThat(crashOf(server)).hasRootCauseMessage("declared, but to nobody");
    }

    @Test
    void theMethodsOfObjectNeedNoServerAndADeadLetterNamesTheCall() throws Exception {
        ActorRef<Invocation<T>> server = spawn(server());
        server.stop();
        LocalActor.join(server);
        T shelves = proxy(server);

        assertThat(shelves)
                .isEqualTo(proxy(server))
                .hasSameHashCodeAs(proxy(server))
                .isNotEqualTo(proxy(spawn(server())))
                .isNotEqualTo(implementation())
                .hasToString(type().getName() + " served by actor \"shelves\"");
        assertThat(catchThrowableOfType(AskException.class, () -> shelves.initial("secret"))
                        .reason())
                .isEqualTo(TARGET_DOWN);
        Invocation<?> lost = (Invocation<?>) deadLetters.remove().message();
        assertThat(lost).hasToString("call of dev.weft.behavior.ShelvesApi.initial");
        assertThat(lost.method().getName()).isEqualTo("initial");
        assertThat(lost.arguments()).containsExactly("secret");
    }
}
