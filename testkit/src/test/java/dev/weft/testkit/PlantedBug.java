package dev.weft.testkit;

import static dev.weft.testkit.Scripted.MINUTE;
import static dev.weft.testkit.Scripted.call;
import static dev.weft.testkit.Scripted.serve;
import static dev.weft.testkit.Scripted.start;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import dev.weft.testkit.Scripted.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Small programs that pass in the usual order, each with a fault and its cure. */
enum PlantedBug {
    LOST_UPDATE("expected: <2> but was: <1>") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            int[] balance = {0};
            ActorRef<Object> account = serve(kit.system(), "account", request -> {
                balance[0] = request instanceof Integer value ? value : balance[0] + (request.equals("add") ? 1 : 0);
                return balance[0];
            });
            Scripted.Life deposit =
                    self -> call(account, fixed ? "add" : (Object) (Scripted.<Integer>call(account, "get") + 1));
            Scripted first = start(kit, "first", deposit);
            ActorRef<Object> audit = serve(kit.system(), "audit", entry -> true);
            Scripted second = start(kit, "second", self -> {
                call(audit, "about to deposit");
                call(audit, "still about to");
                deposit.run(self);
            });
            first.join();
            second.join();
            assertEquals(2, balance[0]);
        }
    },
    ASK_CYCLE("wait for each other in a ring") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            List<ActorRef<Object>> replicas = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                int other = 1 - i;
                replicas.add(serve(kit.system(), "replica " + i, request -> {
                    if (request.equals("write") && fixed) {
                        replicas.get(other).send("copy");
                    } else if (request.equals("write")) {
                        call(replicas.get(other), "copy");
                    }
                    return true;
                }));
            }
            ActorRef<Object> gateway = serve(kit.system(), "gateway", request -> call(replicas.get(1), request));
            replicas.get(0).send("write");
            call(gateway, "write");
        }
    },
    BLOCK_CYCLE("waits for room in") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            List<ActorRef<Object>> peers = new ArrayList<>();
            Probe<String> done = kit.probe("done");
            for (int i = 0; i < 2; i++) {
                int other = 1 - i;
                peers.add(kit.system()
                        .spawn(new Scripted("peer " + i, new MailboxConfig(2, OverflowPolicy.BLOCK), self -> {
                            while (true) {
                                if (self.receive().equals("sync")) {
                                    for (int row = 0; row < 3; row++) {
                                        if (fixed) {
                                            peers.get(other).post(row);
                                        } else {
                                            peers.get(other).send(row);
                                        }
                                    }
                                    done.ref().send("synced");
                                }
                            }
                        })));
            }
            ActorRef<Object> schedule = serve(kit.system(), "schedule", request -> true);
            peers.get(0).send("sync");
            call(schedule, "who is next?");
            peers.get(1).send("sync");
            done.expect("synced");
            done.expect("synced");
        }
    },
    STALE_TIMER("expected: <answer 2> but was: <timeout>") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            kit.faults().delayTimers(ofMillis(8));
            start(kit, "client", self -> {
                        for (int request = 1; request <= 2; request++) {
                            int number = request;
                            if (fixed) {
                                self.startTimer("deadline", "timeout", ofMillis(100));
                            }
                            var deadline = fixed
                                    ? null
                                    : kit.system()
                                            .scheduler()
                                            .schedule(
                                                    ofMillis(100),
                                                    () -> self.ref().send("timeout"));
                            start(kit, "server", server -> {
                                Strand.sleep(number == 1 ? 99 : 20);
                                self.ref().send("answer " + number);
                            });
                            Object outcome = self.receive();
                            while (number == 2 && outcome.equals("answer 1")) {
                                outcome = self.receive();
                            }
                            if (deadline != null) {
                                deadline.cancel(); // too late, if it has just fired
                            }
                            if (number == 2) {
                                assertEquals("answer 2", outcome);
                            }
                        }
                    })
                    .join();
        }
    },
    ORDER_OF_TWO_SENDERS("expected: <[open, ship]> but was: <[ship, open]>") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            List<Object> seen = new ArrayList<>();
            ActorRef<Object> order = serve(kit.system(), "order", seen::add);
            ActorRef<Object> sales = serve(kit.system(), "sales", request -> call(order, "open"));
            ActorRef<Object> depot = serve(kit.system(), "depot", request -> call(order, "ship"));
            if (fixed) {
                call(sales, "buy");
            } else {
                sales.send("buy");
            }
            call(depot, "pack");
            assertEquals(List.of("open", "ship"), seen);
        }
    },
    LOST_REQUEST_AT_A_RESTART("expected: <[0, 1, 2]>") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            Set<Object> stored = new HashSet<>();
            ChildSpec<Object> spec = ChildSpec.of("writer", () -> Scripted.server("writer", stored::add));
            ActorRef<Object> writer = SupervisorSpec.oneForOne("store")
                    .child(spec)
                    .start(kit.system())
                    .ref(spec);
            kit.faults().crash(writer);
            for (int row = 0; row < 3; row++) {
                if (fixed) {
                    retry(writer, row);
                } else {
                    writer.send(row); // the mailbox outlives a restart, but the message in hand does not
                }
            }
            Strand.sleep(MINUTE);
            assertEquals(List.of(0, 1, 2), stored.stream().sorted().toList());
        }
    },
    RETRY_APPLIED_TWICE("expected: <1> but was: <2>") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            List<Object> charges = new ArrayList<>();
            kit.network()
                    .machine(
                            "bank",
                            system -> Node.builder(system)
                                    .bind(2552)
                                    .messages(Call.class)
                                    .start()
                                    .expose(
                                            "till",
                                            serve(
                                                    system,
                                                    "till",
                                                    id -> (fixed && charges.contains(id)) || charges.add(id)),
                                            Object.class));
            ActorRef<Object> till = Node.builder(kit.system())
                    .messages(Call.class)
                    .start()
                    .lookup(new NodeAddress("localhost", 2552), "till", Object.class, MINUTE)
                    .orElseThrow();
            kit.faults().sometime("a cable", kit.network()::cut);
            retry(till, "payment 7");
            assertEquals(1, charges.size());
        }
    },
    /** The reader must look before the write, read within it, and look again after it. */
    THREE_SWITCHES("a torn read") {
        @Override
        void run(SimulatedKit kit, boolean fixed) throws Exception {
            Map<Object, Object> table = new HashMap<>(Map.of("state", 0, "left", 0, "right", 0));
            ActorRef<Object> store = serve(
                    kit.system(),
                    "store",
                    request -> request instanceof Map.Entry<?, ?> put
                            ? table.put(put.getKey(), put.getValue())
                            : table.get(request));
            Scripted writer = start(kit, "writer", self -> {
                call(store, Map.entry("state", 1));
                call(store, Map.entry("left", 5));
                call(store, Map.entry("right", 5));
                call(store, Map.entry("state", fixed ? 2 : 0));
            });
            Scripted reader = start(kit, "reader", self -> {
                int before = call(store, "state");
                int left = call(store, "left");
                int right = call(store, "right");
                if (before != 1 && before == Scripted.<Integer>call(store, "state")) {
                    assertEquals(left, right, "a torn read");
                }
            });
            writer.join();
            reader.join();
        }
    };

    /** What its report must say. */
    final String symptom;

    PlantedBug(String symptom) {
        this.symptom = symptom;
    }

    abstract void run(SimulatedKit kit, boolean fixed) throws Exception;

    private static void retry(ActorRef<Object> server, Object request) {
        while (true) {
            try {
                call(server, request);
                return;
            } catch (AskException unknown) {
                // It may or may not have been handled.
            }
        }
    }
}
