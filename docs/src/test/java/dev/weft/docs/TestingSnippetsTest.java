package dev.weft.docs;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Strand;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import dev.weft.testkit.Machine;
import dev.weft.testkit.Network;
import dev.weft.testkit.Probe;
import dev.weft.testkit.Simulated;
import dev.weft.testkit.SimulatedKit;
import dev.weft.testkit.TestKit;
import dev.weft.testkit.WeftTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The snippets of testing.md and simulation.md. */
class TestingSnippetsTest {
    record Charge(int order, ReplyTo<Boolean> reply) {}

    static class Checkout extends BasicActor<Integer, Void> {
        private final ActorRef<Charge> bank;
        private final ActorRef<String> depot;

        Checkout(ActorRef<Charge> bank, ActorRef<String> depot) {
            this.bank = bank;
            this.depot = depot;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                int order = receive();
                if (bank.<Boolean>ask(reply -> new Charge(order, reply), ofSeconds(30))) {
                    depot.send("ship " + order);
                }
            }
        }
    }

    static class Till extends BasicActor<Charge, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Charge charge = receive();
                charge.reply().send(charge.order() > 0);
            }
        }
    }

    @Nested
    @WeftTest
    class CheckoutTest {
        @Test
        void aPaidOrderIsShipped(TestKit kit) throws InterruptedException {
            Probe<Charge> bank = kit.probe("bank");
            Probe<String> depot = kit.probe("depot");
            ActorRef<Integer> checkout = kit.system().spawn(new Checkout(bank.ref(), depot.ref()));

            checkout.send(42);

            depot.expectSilence(ofMillis(10));
            bank.reply(Charge.class, Charge::reply, true);
            depot.expect("ship 42");
        }
    }

    @Simulated
    void everyOrderIsShippedOnce(SimulatedKit kit) throws InterruptedException {
        Probe<Charge> bank = kit.probe("bank");
        Probe<String> depot = kit.probe("depot");
        ActorRef<Integer> checkout = kit.system().spawn(new Checkout(bank.ref(), depot.ref()));
        kit.faults().delayTimers(ofSeconds(1));

        checkout.send(42);

        bank.reply(Charge.class, Charge::reply, true);
        depot.expect("ship 42");
        depot.expectSilence(ofDays(1));
    }

    @Simulated(seeds = 50)
    void theBankIsFoundAgainAfterItsFaults(SimulatedKit kit) throws Exception {
        Network network = kit.network();
        Machine bank = network.machine(
                "bank",
                system -> Node.builder(system)
                        .bind("bank", 2552)
                        .messages(Charge.class)
                        .start()
                        .expose("till", system.spawn(new Till()), Charge.class));
        network.delay(ofMillis(20));
        kit.faults().sometime("cable", network::cut);
        kit.faults().sometime("power cut", bank::restart);
        Strand.sleep(ofSeconds(1));
        kit.faults().clear();
        Strand.sleep(ofSeconds(1));

        ActorRef<Charge> till = Node.builder(kit.system())
                .messages(Charge.class)
                .start()
                .lookup(NodeAddress.parse("bank:2552"), "till", Charge.class, ofSeconds(5))
                .orElseThrow();
        assertThat(till.<Boolean>ask(reply -> new Charge(1, reply), ofSeconds(5)))
                .isTrue();
    }
}
