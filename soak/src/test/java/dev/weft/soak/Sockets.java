package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.io.Framing;
import dev.weft.io.Received;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import dev.weft.io.UdpSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Clients talk to an echo server, and some are killed. No actor closes a socket: each must go with its owner. */
final class Sockets implements Activity {
    private static final Framing<byte[]> FRAMES = Framing.lengthPrefixed(100_000);

    private final Site site;
    private final TcpListener listener;

    Sockets(Site site) throws IOException, InterruptedException {
        this.site = site;
        listener = TcpListener.bind(site.system, 0);
        site.system.spawn(new BasicActor<Void, Void>("acceptor") {
            @Override
            protected Void doRun() throws IOException, InterruptedException {
                for (boolean active = false; ; active = !active) {
                    TcpSocket socket = listener.accept();
                    spawn(socket, active);
                }
            }

            private void spawn(TcpSocket socket, boolean active) {
                ActorRef<Object> echo = system().spawn(new Echo(active));
                socket.handTo(echo);
                echo.send(socket);
            }
        });
    }

    @Override
    public void playRound(SplittableRandom random) throws Exception {
        List<Client> clients = new ArrayList<>();
        for (int count = 0; count < 4; count++) {
            clients.add(new Client(listener.localAddress(), random.nextLong()));
            site.spawn(clients.get(count), random);
        }
        Thread.sleep(random.nextInt(20)); // also keeps closed connections from using up the ports
        ActorRef<?> doomed = clients.remove(0).ref();
        doomed.kill();
        Site.awaitEnd(doomed);
        for (Client client : clients) {
            client.join();
        }
    }

    private static final class Echo extends BasicActor<Object, Void> {
        private final boolean active;

        Echo(boolean active) {
            this.active = active;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            TcpSocket socket = (TcpSocket) receive();
            try {
                if (active) {
                    socket.deliverTo(ref(), FRAMES, frame -> frame);
                }
                for (byte[] frame = next(socket); frame != null; frame = next(socket)) {
                    socket.write(FRAMES, frame);
                }
            } catch (IOException clientKilled) {
                // A client that lives notices the missing echo.
            }
            return null;
        }

        private byte[] next(TcpSocket socket) throws IOException, InterruptedException {
            return active ? (byte[]) ((Received<?>) receive()).get() : socket.read(FRAMES);
        }
    }

    private static final class Client extends BasicActor<Void, Void> {
        private final InetSocketAddress server;
        private final SplittableRandom random;

        Client(InetSocketAddress server, long seed) {
            this.server = server;
            random = new SplittableRandom(seed);
        }

        @Override
        protected Void doRun() throws IOException, InterruptedException {
            TcpSocket socket = TcpSocket.connect(system(), server, Site.FOR_EVER);
            for (int frames = 0; frames < 20; frames++) {
                byte[] frame = bytes(Site.oneOf(random, 10, 1_000, 100_000));
                socket.write(FRAMES, frame);
                check(Arrays.equals(socket.read(FRAMES), frame), "%s echoed another frame", socket);
            }
            UdpSocket own = UdpSocket.bind(system(), 0);
            byte[] packet = bytes(1_000);
            own.send(packet, own.localAddress()); // with one packet under way, loopback has room for it
            check(Arrays.equals(own.receive().bytes(), packet), "%s received another packet", own);
            return null;
        }

        private byte[] bytes(int bound) {
            byte[] bytes = new byte[random.nextInt(bound)];
            random.nextBytes(bytes);
            return bytes;
        }
    }
}
