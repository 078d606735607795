package dev.weft.docs;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.NodeBuilder;
import dev.weft.remote.Tls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of remoting.md. */
@Timeout(30)
class RemotingSnippetsTest {
    sealed interface Stock {}

    record Reserve(String item, int count, ReplyTo<Boolean> reply) implements Stock {}

    static class Shelf extends BasicActor<Stock, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Reserve order = (Reserve) receive();
                order.reply().send(order.item().equals("tea") && order.count() < 10);
            }
        }
    }

    static class Sentry extends BasicActor<String, String> {
        final CompletableFuture<Boolean> watching = new CompletableFuture<>();
        private final Node node;
        private final NodeAddress address;

        Sentry(Node node, NodeAddress address) {
            this.node = node;
            this.address = address;
        }

        @Override
        protected String doRun() throws IOException, InterruptedException {
            watch(node.connect(address, ofSeconds(5)), exit -> "the warehouse is gone");
            watching.complete(true);
            return receive();
        }
    }

    @Test
    void aShopAsksAWarehouseAndMissesIt() throws Exception {
        try (ActorSystem warehouse = ActorSystem.create("warehouse");
                ActorSystem shop = ActorSystem.create("shop")) {
            Node server = Node.builder(warehouse).bind(0).messages(Stock.class).start();
            server.expose("stock", warehouse.spawn(new Shelf()), Stock.class);
            NodeAddress address = server.address();

            Node client = Node.builder(shop).messages(Stock.class).start();
            ActorRef<Stock> stock =
                    client.lookup(address, "stock", Stock.class, ofSeconds(5)).orElseThrow();
            boolean reserved = stock.ask(reply -> new Reserve("tea", 2, reply), ofSeconds(5));
            assertThat(reserved).isTrue();

            Sentry sentry = new Sentry(client, address);
            shop.spawn(sentry);
            sentry.watching.get();
            server.close();
            assertThat(sentry.get()).isEqualTo("the warehouse is gone");
        }
    }

    private static NodeBuilder secured(ActorSystem system, String host, Path keys) throws IOException {
        return Node.builder(system)
                .bind(host, 2552)
                .advertise("stock.internal", 2552)
                .tls(Tls.pem(keys.resolve("node.crt"), keys.resolve("node.key"), keys.resolve("ca.crt")))
                .secret(Files.readString(keys.resolve("secret")))
                .messages(Stock.class);
    }

    @Test
    void aSecuredNodeNamesTheFileThatItLacks(@TempDir Path keys) {
        try (ActorSystem system = ActorSystem.create("warehouse")) {
            assertThatIOException()
                    .isThrownBy(() -> secured(system, "127.0.0.1", keys))
                    .withMessageContaining("node.crt");
        }
    }
}
