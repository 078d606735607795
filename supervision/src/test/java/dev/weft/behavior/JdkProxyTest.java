package dev.weft.behavior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.weft.actor.ActorRef;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** An interface with no mark. Its callers are threads here, and its implementation does not wait, except in one test. */
class JdkProxyTest extends ProxyServerContract<ShelvesApi> {
    interface Impossible {
        @Cast
        int result();
    }

    sealed interface Closed {
        record Only() implements Closed {}
    }

    private int pins;

    @Override
    Class<ShelvesApi> type() {
        return ShelvesApi.class;
    }

    @Override
    ShelvesApi implementation() {
        return new Shelves(false);
    }

    @Override
    <V> V calling(Callable<V> code) throws Exception {
        return code.call();
    }

    @Override
    int expectedPins() {
        return pins;
    }

    @Test
    void fibersPinOnBothSidesAndGetTheSameResult() throws Exception {
        ShelvesApi shelves = proxy(spawn(new ProxyServer<>(type(), new Shelves(true))));
        pins = on == On.FIBERS ? 2 : 0;

        assertThat(Proxy.isProxyClass(shelves.getClass())).isTrue();
        assertThat(asClient(() -> {
                    int count = 0;
                    for (int i = 0; i < 20; i++) {
                        count = shelves.add(2);
                    }
                    return count;
                }))
                .isEqualTo(40);
        assertThat(log.messages("mark the interface @Suspendable")).hasSize(pins);
    }

    @Test
    void refusesWhatCannotBeServed() {
        ActorRef<Invocation<ShelvesApi>> server = spawn(server());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ProxyServer<>(Shelves.class, new Shelves(false)))
                .withMessageContainingAll("needs an interface", "Shelves");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ProxyServer<>(Closed.class, new Closed.Only()))
                .withMessageContainingAll("not sealed", "Closed");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ProxyServer<>(Impossible.class, () -> 1))
                .withMessageContainingAll("Impossible.result", "Make it void");
        assertThatNullPointerException()
                .isThrownBy(() -> new ProxyServer<>(type(), null))
                .withMessageContaining("implementation");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ProxyServer.proxy(type(), server, Duration.ZERO))
                .withMessageContainingAll("shelves", "positive timeout");
    }
}
