package dev.weft.docs.tutorial;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.docs.Console;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import dev.weft.testkit.TestKit;
import dev.weft.testkit.WeftTest;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** Runs the steps of tutorial.md, and checks what it says of them. */
@WeftTest
class TutorialTest {
    @Test
    void oneActor() {
        try (Console console = new Console()) {
            OneActor.main(new String[0]);

            assertThat(console.lines()).containsExactly("10 in stock", "15 in stock");
        }
    }

    @Test
    void asking(ActorSystem system) {
        ActorRef<Request> stock = system.spawn(new Stock());
        stock.send(new Request.Restock(10));
        boolean reserved = stock.ask(reply -> new Request.Reserve(2, reply), ofSeconds(5)); // true

        assertThat(reserved).isTrue();
    }

    @Test
    void aBoundedMailbox(ActorSystem system) {
        ActorRef<Request> stock = system.spawn(new Stock());
        for (int i = 0; i < 10_000; i++) {
            stock.send(new Request.Restock(1)); // waits while 100 messages are queued
        }

        assertThat(system.statistics().total().longestQueue()).isLessThanOrEqualTo(100);
        assertThat(canReserve(stock, 10_000)).isTrue();
    }

    @Test
    void supervision(TestKit kit, ActorSystem system) {
        kit.allowCrash(ArithmeticException.class);

        ChildSpec<Request> spec = ChildSpec.of("stock", Stock::new);
        Supervisor goods = SupervisorSpec.oneForOne("goods").child(spec).start(system);
        ActorRef<Request> stock = goods.ref(spec);

        stock.send(new Request.Restock(10));
        stock.send(new Request.Restock(Integer.MAX_VALUE)); // crashes the actor
        stock.send(new Request.Restock(3)); // goes to its successor

        assertThat(canReserve(stock, 4)).isFalse();
        assertThat(canReserve(stock, 3)).isTrue();
    }

    @Test
    void twoNodes() throws Exception {
        FutureTask<Void> warehouse = new FutureTask<>(() -> {
            Warehouse.main(new String[0]);
            return null;
        });
        try (Console console = new Console()) {
            new Thread(warehouse).start();
            await().until(() -> !console.lines().isEmpty());
            String[] address = {console.lines().get(0)};

            Shop.main(address);
            Shop.main(address);

            assertThat(console.lines()).containsExactly(address[0], "reserved: true", "reserved: false");
        }
        warehouse.get();
    }

    private static boolean canReserve(ActorRef<Request> stock, int count) {
        return stock.ask(reply -> new Request.Reserve(count, reply), ofSeconds(30));
    }
}
