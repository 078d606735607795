package dev.weft.io;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.IoHost;
import dev.weft.actor.internal.SocketOwner;
import dev.weft.fiber.internal.Task;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A TCP connection. Writes are sent at once ({@code TCP_NODELAY}), and it holds no buffer while no data waits. */
public final class TcpSocket extends Endpoint {
    final SocketChannel channel;

    private final InetSocketAddress remote;
    private final Inflow inflow = new Inflow(this);

    private TcpSocket(IoHost system, SocketChannel channel, InetSocketAddress remote) throws IOException {
        super(system, channel);
        this.channel = channel;
        this.remote = remote;
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    static TcpSocket accepted(IoHost system, SocketChannel accepted) throws IOException {
        TcpSocket socket = Opening.around(
                accepted, channel -> new TcpSocket(system, channel, (InetSocketAddress) channel.getRemoteAddress()));
        socket.beginReading();
        return socket;
    }

    /** As {@link #connect(ActorSystem, InetSocketAddress, Duration)}, after a {@linkplain Io#lookup look-up}. */
    public static TcpSocket connect(ActorSystem system, String host, int port, Duration timeout)
            throws IOException, InterruptedException {
        return connect(system, InetSocketAddress.createUnresolved(host, port), timeout);
    }

    /**
     * Opens a connection, which the calling actor then owns.
     *
     * @param timeout counts from when the address is known
     * @throws ConnectException if it is refused
     * @throws SocketTimeoutException if it is not made in time
     */
    public static TcpSocket connect(ActorSystem system, InetSocketAddress address, Duration timeout)
            throws IOException, InterruptedException {
        long nanos = Operation.nanos(timeout);
        InetSocketAddress remote = Io.resolve(address);
        TcpSocket socket = Opening.open(
                "Connecting to " + Failures.text(remote),
                SocketChannel::open,
                channel -> new TcpSocket((IoHost) system, channel, remote));
        return new Connect(socket).perform(nanos);
    }

    void beginReading() throws IOException {
        noteLocalAddress();
        watch(SelectionKey.OP_READ);
    }

    /** Waits for some bytes. Gives null once the peer has ended its output. */
    public byte @Nullable [] read() throws IOException, InterruptedException {
        return read(Framing.chunks());
    }

    /**
     * Waits for the next item. Gives null once the peer has ended its output.
     *
     * @throws ProtocolException if the item is too long. The next read skips the rest of it
     * @throws EOFException if the input ends in the middle of an item
     * @throws IllegalStateException if the socket is delivering messages
     */
    public <T> @Nullable T read(Framing<T> framing) throws IOException, InterruptedException {
        checkPassive();
        return inflow.read(framing, Task.NEVER);
    }

    /**
     * As {@link #read(Framing)}, with a timeout.
     *
     * @throws SocketTimeoutException if no whole item came in time. What has come is kept for the next read
     */
    public <T> @Nullable T read(Framing<T> framing, Duration timeout) throws IOException, InterruptedException {
        checkPassive();
        return inflow.read(framing, Operation.nanos(timeout));
    }

    /** As {@link #write(Framing, Object)}, with no framing. */
    public void write(byte[] bytes) throws IOException, InterruptedException {
        write(Framing.chunks(), bytes);
    }

    /**
     * Waits until the operating system has taken the whole item, so a slow peer slows the caller. No other write comes
     * between its bytes. One that fails after sending a part closes the socket, since the stream is then corrupt.
     *
     * @throws IllegalArgumentException if the framing does not allow the item; nothing is sent
     */
    public <T> void write(Framing<T> framing, T item) throws IOException, InterruptedException {
        new Write(this, framing.encode(item), false).perform(Task.NEVER);
    }

    /**
     * As {@link #write(Framing, Object)}, with a timeout.
     *
     * @throws SocketTimeoutException if the item was not taken in time
     */
    public <T> void write(Framing<T> framing, T item, Duration timeout) throws IOException, InterruptedException {
        new Write(this, framing.encode(item), false).perform(Operation.nanos(timeout));
    }

    /** Tells the peer that nothing follows the writes so far. Reading goes on. */
    public void shutdownOutput() throws IOException, InterruptedException {
        new Write(this, new byte[0], true).perform(Task.NEVER);
    }

    /**
     * The active mode: makes the actor the owner, and sends it a message for each outcome of a read, until the input ends
     * or fails. Reading pauses while the actor has a few such messages unreceived, from all its sockets together. Those
     * that are unreceived when it ends go with the socket.
     *
     * @throws IllegalArgumentException if the actor's mailbox has the policy {@code DISPLACE}
     * @throws IllegalStateException if the socket is delivering messages already
     */
    public <T, M> void deliverTo(ActorRef<M> actor, Framing<T> framing, Function<Received<T>, ? extends M> toMessage) {
        Objects.requireNonNull(framing, "framing");
        SocketOwner owner = system.ownerAt(actor);
        if (owner.displaces()) {
            throw new IllegalArgumentException(
                    "The mailbox of " + actor + " has the policy DISPLACE, which would leave gaps in " + this);
        }
        Pump.start(this, owner, () -> inflow.read(framing, Task.NEVER), toMessage);
    }

    /**
     * Ends the active mode, if it is on, and waits for that. The next read gives the item after the last one that is in
     * the mailbox.
     */
    public void stopDelivering() throws InterruptedException {
        stopPump();
    }

    @Override
    void onReady(int operations, ByteBuffer scratch) {
        if ((operations & SelectionKey.OP_READ) != 0) {
            inflow.fill(scratch);
        }
        if (operations != SelectionKey.OP_READ) {
            super.onReady(operations & ~SelectionKey.OP_READ, scratch);
        }
    }

    public InetSocketAddress remoteAddress() {
        return remote;
    }

    /** As {@link Endpoint#close()}. It never waits. */
    @Override
    @SuppressWarnings("RedundantOverride")
    public void close() {
        super.close(); // declared here so that the weaver knows, since closing a socket with a port of its own waits
    }

    @Override
    public String toString() {
        return "the connection with " + Failures.text(remote);
    }
}
