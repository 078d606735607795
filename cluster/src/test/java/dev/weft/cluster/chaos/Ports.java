package dev.weft.cluster.chaos;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * Ports on loopback that stay the run's own while their servers are down. Each is held by a socket that does not listen, beside
 * which Linux lets a server bind.
 */
final class Ports implements AutoCloseable {
    private final List<Socket> holders = new ArrayList<>();

    int reserve() throws IOException {
        Socket holder = new Socket();
        holders.add(holder);
        holder.setReuseAddress(true);
        holder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return holder.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        for (Socket holder : holders) {
            holder.close();
        }
    }
}
