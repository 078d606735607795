package dev.weft.io;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.IoHost;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A TCP port that accepts connections. */
public final class TcpListener extends Endpoint {
    /** The operating system may allow fewer. */
    private static final int BACKLOG = 4096;

    /** Out of descriptors, a port stays ready, and a caller that simply tried again would spin. */
    private static final long PAUSE_AFTER_FAILURE = TimeUnit.MILLISECONDS.toNanos(50);

    private final ServerSocketChannel channel;

    private volatile boolean failedLast;

    private TcpListener(IoHost system, ServerSocketChannel channel) throws IOException {
        super(system, channel);
        this.channel = channel;
    }

    /** Listens on the loopback address. Port 0 means any that is free. */
    public static TcpListener bind(ActorSystem system, int port) throws IOException, InterruptedException {
        return bind(system, new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    /**
     * Listens on an address.
     *
     * @throws BindException if the port is in use, or the address is not this machine's
     */
    public static TcpListener bind(ActorSystem system, InetSocketAddress address)
            throws IOException, InterruptedException {
        IoHost host = (IoHost) system;
        InetSocketAddress resolved = Opening.prepareToBind(host, address);
        return Opening.open(
                "Listening on " + Failures.text(resolved),
                ServerSocketChannel::open,
                channel -> new TcpListener(host, channel.bind(resolved, BACKLOG)));
    }

    /**
     * Waits for a connection, which the calling actor then owns. If this fails, as when descriptors have run out, the
     * port stays open, and the next call pauses briefly first.
     */
    public TcpSocket accept() throws IOException, InterruptedException {
        return accept(Task.NEVER);
    }

    /**
     * As {@link #accept()}, with a timeout.
     *
     * @throws SocketTimeoutException if none came in time
     */
    public TcpSocket accept(Duration timeout) throws IOException, InterruptedException {
        return accept(Operation.nanos(timeout));
    }

    private TcpSocket accept(long nanos) throws IOException, InterruptedException {
        if (failedLast) {
            failedLast = false;
            Waits.sleep(Math.max(0, Math.min(nanos, PAUSE_AFTER_FAILURE)));
        }
        return new Accept().perform(nanos);
    }

    /**
     * As {@link Endpoint#close()}, and waits a moment until the port is free, unless the caller is interrupted or
     * killed.
     */
    @Override
    public void close() {
        super.close();
        awaitFreePort();
    }

    @Override
    public String toString() {
        return "the listener on " + Failures.text(localAddress());
    }

    private final class Accept extends Operation<TcpSocket> {
        Accept() {
            super(TcpListener.this, input);
        }

        @Override
        @Nullable
        TcpSocket attempt() throws IOException {
            try {
                SocketChannel accepted = channel.accept();
                if (accepted == null) {
                    watch(SelectionKey.OP_ACCEPT);
                    return null;
                }
                return TcpSocket.accepted(system, accepted);
            } catch (IOException e) {
                failedLast = true;
                throw e;
            }
        }

        @Override
        String describe() {
            return "Accepting on " + Failures.text(localAddress());
        }
    }
}
