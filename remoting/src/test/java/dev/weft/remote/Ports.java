package dev.weft.remote;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * Ports on loopback that stay the run's own while their servers are down. Each is held by a socket that does not listen, beside
 * which Linux lets a server bind. A dial is refused meanwhile, as at a free port. On other systems they are only found free.
 */
public final class Ports implements AutoCloseable {
    private final List<Socket> holders = new ArrayList<>();

    public int reserve() throws IOException {
        Socket holder = new Socket();
        holders.add(holder);
        holder.setReuseAddress(true);
        holder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        if (!System.getProperty("os.name").equals("Linux")) {
            holder.close();
        }
        return holder.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        for (Socket holder : holders) {
            holder.close();
        }
    }
}
