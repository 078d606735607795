package dev.weft.examples.gateway;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.weft.actor.ActorSystem;
import dev.weft.examples.gateway.Connection.Ending;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.Restart;
import dev.weft.supervision.SupervisorSpec;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Serves a line protocol on loopback, with a supervised actor for each connection. It drives itself with 1,000 clients
 * and exits with 1 if an answer is wrong; or, with {@code --serve [PORT]}, it serves others for an hour.
 */
public final class Gateway {
    private Gateway() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            System.exit(run(1_000) ? 0 : 1);
        } else if (String.join(" ", args).matches("--serve( \\d{1,5})?")) {
            serveOthers(args.length == 1 ? 0 : Integer.parseInt(args[1]));
        } else {
            System.err.println("Usage: examples/run gateway [--serve [PORT]]");
            System.exit(2);
        }
    }

    /** The system owns the listener, so that clients who come while the acceptor restarts only wait. */
    private static InetSocketAddress start(ActorSystem system, int port, Consumer<Ending> endings)
            throws IOException, InterruptedException {
        TcpListener listener = TcpListener.bind(system, port);
        DynamicSpec<TcpSocket, Void> connections = DynamicSpec.of(
                "connections",
                socket -> ChildSpec.of(
                                "client-" + socket.remoteAddress().getPort(), () -> new Connection(socket, endings))
                        .restart(Restart.TEMPORARY));
        SupervisorSpec.restForOne("gateway")
                .child(connections)
                .child(ChildSpec.wired("acceptor", tree -> new Acceptor(listener, tree.supervisor(connections))))
                .start(system);
        return listener.localAddress();
    }

    private static void serveOthers(int port) throws IOException, InterruptedException {
        try (ActorSystem system =
                ActorSystem.builder("gateway").closeOnShutdown().build()) {
            InetSocketAddress address =
                    start(system, port, ending -> System.out.println("A connection ended: " + ending));
            System.out.println("Serving for an hour, or until Ctrl-C. Try: nc "
                    + address.getAddress().getHostAddress() + " " + address.getPort());
            TimeUnit.HOURS.sleep(1);
        } catch (BindException | IllegalArgumentException badPort) {
            System.err.println(badPort.getMessage());
            System.exit(2);
        }
    }

    static boolean run(int count) throws IOException, InterruptedException {
        Map<Ending, Integer> endings = new ConcurrentSkipListMap<>();
        try (ActorSystem system = ActorSystem.create("gateway")) {
            InetSocketAddress address = start(system, 0, ending -> endings.merge(ending, 1, Integer::sum));
            List<Client> clients = IntStream.range(0, count)
                    .mapToObj(number -> new Client(number, address))
                    .toList();
            clients.forEach(system::spawn);
            int answers = 0;
            int failed = 0;
            for (Client client : clients) {
                try {
                    answers += client.get();
                } catch (ExecutionException logged) {
                    failed++;
                }
            }
            Map<Client.Manner, Integer> manners =
                    clients.stream().collect(groupingBy(c -> c.manner, ConcurrentSkipListMap::new, summingInt(c -> 1)));
            System.out.println(count + " clients: " + manners);
            System.out.println(answers + " answers were right, and " + failed + " clients failed");
            System.out.println("The gateway saw the connections end: " + endings);
            return failed == 0
                    && endings.equals(clients.stream().collect(groupingBy(c -> c.manner.ending(), summingInt(c -> 1))));
        }
    }
}
