package dev.weft.behavior;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.spi.Stub;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Both sides wait on fibers, and neither may pin. */
class StubProxyTest extends ProxyServerContract<ShelvesApi.Marked> {
    @Override
    Class<ShelvesApi.Marked> type() {
        return ShelvesApi.Marked.class;
    }

    @Override
    ShelvesApi.Marked implementation() {
        return new Shelves(true);
    }

    @Override
    <V> V calling(Callable<V> code) throws Exception {
        return asClient(code);
    }

    @Test
    void isAStubThatLeavesTheInterfaceAsItWas() throws Exception {
        ShelvesApi.Marked shelves = proxy(spawn(server()));

        assertThat(shelves).isInstanceOf(Stub.class);
        assertThat(asClient(shelves::own)).isEqualTo("shelves");
        assertThat(ShelvesApi.Marked.CONSTANT).hasSize(1);
    }

    @Test
    void anInheritedMethodThatOnlyTheStubWaitsInDoesNotPin() throws Exception {
        ShelvesApi.Marked shelves = proxy(spawn(server()));

        assertThat(asClient(() -> {
                    shelves.addLater(new CompletableFuture<Integer>().completeOnTimeout(1, 10, TimeUnit.MILLISECONDS));
                    return shelves.where();
                }))
                .isEqualTo("shelves");
    }
}
