package dev.weft.bench.weft;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import java.io.IOException;
import java.net.InetSocketAddress;

/** An echo server with an actor for each connection. */
public final class WeftEcho {
    private WeftEcho() {}

    public static InetSocketAddress start(ActorSystem system) throws IOException, InterruptedException {
        TcpListener listener = TcpListener.bind(system, 0);
        system.spawn(new BasicActor<Void, Void>() {
            @Override
            protected Void doRun() throws IOException, InterruptedException {
                while (true) {
                    TcpSocket socket = listener.accept();
                    socket.handTo(new Connection(socket).spawn());
                }
            }
        });
        return listener.localAddress();
    }

    private static final class Connection extends BasicActor<Void, Boolean> {
        private final TcpSocket socket;

        Connection(TcpSocket socket) {
            this.socket = socket;
        }

        @Override
        protected Boolean doRun() throws IOException, InterruptedException {
            for (byte[] bytes = socket.read(); bytes != null; bytes = socket.read()) {
                socket.write(bytes);
            }
            return true;
        }
    }
}
