package dev.weft.examples.gateway;

import dev.weft.actor.BasicActor;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import dev.weft.supervision.DynamicSupervisor;
import java.io.IOException;
import java.net.SocketException;

/** Starts a supervised actor for each connection, and hands it the socket. */
final class Acceptor extends BasicActor<Void, Void> {
    private final TcpListener listener;
    private final DynamicSupervisor<TcpSocket, Void> connections;

    Acceptor(TcpListener listener, DynamicSupervisor<TcpSocket, Void> connections) {
        this.listener = listener;
        this.connections = connections;
    }

    @Override
    protected Void doRun() throws IOException, InterruptedException {
        while (true) {
            try {
                TcpSocket socket = listener.accept();
                socket.handTo(connections.getOrStart(socket));
            } catch (SocketException e) {
                if (listener.isClosed()) {
                    throw e;
                }
                System.err.println(e.getMessage()); // out of descriptors, perhaps; those who are connected are served
            }
        }
    }
}
