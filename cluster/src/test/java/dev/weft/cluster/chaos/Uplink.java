package dev.weft.cluster.chaos;

import dev.weft.cluster.chaos.Event.Access;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A node's way to the {@link Recorder}, which answers the store's requests in their order. */
final class Uplink {
    final int node;

    private final Line line;
    private final Queue<CompletableFuture<Store.Reply>> pending = new ConcurrentLinkedQueue<>();

    Uplink(int node, int port) throws IOException {
        this.node = node;
        line = new Line(new Socket(InetAddress.getLoopbackAddress(), port));
        Child.daemon(() -> line.readAll(reply -> pending.remove().complete((Store.Reply) reply)));
    }

    void report(Object record) {
        line.write(record);
    }

    synchronized CompletableFuture<Store.Reply> request(Access access) {
        CompletableFuture<Store.Reply> reply = new CompletableFuture<>();
        pending.add(reply);
        line.write(access);
        return reply;
    }
}
