package dev.weft.bench.simulation;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.bench.Samples;
import dev.weft.testkit.SimulatedKit;
import dev.weft.testkit.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs a second of a test in which four actors give a fifth 100 messages: as sends, or as 50 requests and their replies. */
public final class Runs {
    private static final int SEEDS = 4_000;
    private static final int WARM_ROUNDS = 3;
    private static final int ROUNDS = 5;
    private static final int MESSAGES = 100;
    private static final int CLIENTS = 4;

    private record Request(ReplyTo<Boolean> reply) {}

    private Runs() {}

    public static void main(String[] args) {
        for (boolean asks : new boolean[] {false, true}) {
            Samples rates = new Samples();
            for (int round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
                long began = System.nanoTime();
                Simulation.defaults()
                        .firstSeed((long) round * SEEDS)
                        .seeds(SEEDS)
                        .run(kit -> test(kit, asks));
                if (round >= WARM_ROUNDS) {
                    rates.add(SEEDS * 1e9 / (double) (System.nanoTime() - began));
                }
            }
            System.out.printf(Locale.ROOT, "%-6s %.0f runs/s (target 2000)%n", asks ? "asks" : "sends", rates.median());
        }
    }

    private static void test(SimulatedKit kit, boolean asks) throws Exception {
        int requests = asks ? MESSAGES / 2 : MESSAGES;
        Server server = new Server(requests);
        kit.system().spawn(server);
        List<Client> clients = new ArrayList<>();
        for (int i = 0; i < CLIENTS; i++) {
            clients.add(new Client(server.ref(), (requests + i) / CLIENTS, asks));
            kit.system().spawn(clients.get(i));
        }
        server.join();
        for (Client client : clients) {
            client.join();
        }
    }

    private static final class Server extends BasicActor<Object, Boolean> {
        private final int count;

        Server(int count) {
            this.count = count;
        }

        @Override
        protected Boolean doRun() throws InterruptedException {
            for (int i = 0; i < count; i++) {
                if (receive() instanceof Request request) {
                    request.reply.send(true);
                }
            }
            return true;
        }
    }

    private static final class Client extends BasicActor<Void, Boolean> {
        private final ActorRef<Object> server;
        private final int count;
        private final boolean asks;

        Client(ActorRef<Object> server, int count, boolean asks) {
            this.server = server;
            this.count = count;
            this.asks = asks;
        }

        @Override
        protected Boolean doRun() {
            for (int i = 0; i < count; i++) {
                if (asks) {
                    server.ask(Request::new, Duration.ofSeconds(5));
                } else {
                    server.send(i);
                }
            }
            return true;
        }
    }
}
