package dev.weft.examples.shop;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.examples.shop.Ledger.Fate;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Restart;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/**
 * An order service under a three-level tree. The packers crash so often that their supervisor gives up now and then,
 * and is restarted by its own; no queued order is lost by either. The gift wrapper is not restarted, so the orders that
 * reach it after its crash are dead letters.
 */
public final class Shop {
    private static final int ORDERS = 100_000;

    /** Held in a field, because java.util.logging forgets the level of a logger that nothing refers to. */
    private static final Logger WEFT_LOG = Logger.getLogger("dev.weft");

    private Shop() {}

    public static void main(String[] args) throws InterruptedException {
        WEFT_LOG.setLevel(Level.OFF); // or each of the hundred crashes would print its stack trace
        System.exit(run().balances() ? 0 : 1);
    }

    static Ledger run() throws InterruptedException {
        Ledger ledger = new Ledger(ORDERS);

        ChildSpec<Stock.Take> stock = ChildSpec.of("stock", Stock::new);
        List<ChildSpec<Order>> packers = IntStream.rangeClosed(1, 4)
                .mapToObj(n -> ChildSpec.<Order>wired(
                        "packer-" + n, tree -> new Worker(tree.ref(stock), ledger, Order::jamsThePacker)))
                .toList();
        ChildSpec<Order> giftWrap = ChildSpec.<Order>wired(
                        "gift-wrap", tree -> new Worker(tree.ref(stock), ledger, Order::tearsThePaper))
                .restart(Restart.TEMPORARY);
        ChildSpec<Order> intake = ChildSpec.wired(
                "intake", tree -> new Intake(packers.stream().map(tree::ref).toList(), tree.ref(giftWrap)));

        SupervisorSpec packing = SupervisorSpec.oneForOne("packing").maxRestarts(20, Duration.ofMinutes(1));
        for (ChildSpec<Order> packer : packers) {
            packing = packing.child(packer);
        }
        SupervisorSpec warehouse = SupervisorSpec.oneForOne("warehouse")
                .maxRestarts(10, Duration.ofMinutes(1))
                .child(stock)
                .child(packing)
                .child(giftWrap);

        try (ActorSystem system = ActorSystem.create("shop")) {
            system.onDeadLetter(letter -> {
                if (letter.message() instanceof Order order) {
                    ledger.enter(order, Fate.DEAD_LETTER);
                }
            });
            Supervisor shop = SupervisorSpec.restForOne("shop")
                    .child(warehouse)
                    .child(intake)
                    .start(system);

            long began = System.nanoTime();
            ActorRef<Order> counter = shop.ref(intake);
            for (int number = 1; number <= ORDERS; number++) {
                counter.send(new Order(number));
            }
            boolean settled = ledger.awaitAll(1, TimeUnit.MINUTES);
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
            System.out.printf("%s%n%n%s after %,d ms:%n", shop, settled ? "Settled" : "Not settled", millis);
        }
        System.out.println(ledger);
        return ledger;
    }
}
