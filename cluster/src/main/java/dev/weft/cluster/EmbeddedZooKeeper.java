package dev.weft.cluster;

import dev.weft.remote.NodeAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/**
 * One ZooKeeper server in this JVM, for development and tests. It listens on loopback, admits anyone, and forgets all when it is
 * closed. Safe to share between threads. Starting and closing block the calling thread.
 */
public final class EmbeddedZooKeeper implements AutoCloseable {
    /** Short, since a session ends up to a tick late. */
    private static final int TICK_MILLIS = 100;

    private final Path folder;
    private final ZooKeeperServer server;
    private final ServerCnxnFactory connections = new NIOServerCnxnFactory();
    private final AtomicBoolean closed = new AtomicBoolean();

    private EmbeddedZooKeeper(Path folder) throws IOException {
        this.folder = folder;
        server = new ZooKeeperServer(folder.toFile(), folder.toFile(), TICK_MILLIS);
        server.setMaxSessionTimeout((int) Duration.ofDays(1).toMillis());
    }

    /** Starts one on any free port, and waits until it serves. */
    public static EmbeddedZooKeeper start() throws IOException, InterruptedException {
        return start(0);
    }

    /**
     * Starts one on a given port, so that other JVMs can be told of it beforehand.
     *
     * @throws java.net.BindException if the port is in use
     */
    public static EmbeddedZooKeeper start(int port) throws IOException, InterruptedException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        EmbeddedZooKeeper embedded = new EmbeddedZooKeeper(Files.createTempDirectory("weft-zookeeper"));
        try {
            embedded.connections.configure(address, 0);
            embedded.connections.startup(embedded.server);
            return embedded;
        } catch (IOException | InterruptedException | RuntimeException failed) {
            embedded.close();
            throw failed;
        }
    }

    /** For {@link Cluster#builder}. */
    public String connectString() {
        return new NodeAddress(InetAddress.getLoopbackAddress().getHostAddress(), connections.getLocalPort())
                .toString();
    }

    /** Stops the server, and deletes its files. Close the clusters first, or they stop their work after half a lease. */
    @Override
    public void close() throws IOException {
        if (closed.getAndSet(true)) {
            return;
        }
        connections.shutdown();
        server.getTxnLogFactory().close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
