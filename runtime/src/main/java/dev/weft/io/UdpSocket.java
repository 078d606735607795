package dev.weft.io;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.IoHost;
import dev.weft.fiber.internal.Task;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A UDP port. Packets wait in the operating system until they are received, and it drops those that do not fit. */
public final class UdpSocket extends Endpoint {
    private static final int LARGEST_PACKET = 65_535;

    private final DatagramChannel channel;

    /** For the user of the input lane. */
    private @Nullable ByteBuffer packet;

    private UdpSocket(IoHost system, DatagramChannel channel) throws IOException {
        super(system, channel);
        this.channel = channel;
    }

    /** Binds to the loopback address. Port 0 means any that is free. */
    public static UdpSocket bind(ActorSystem system, int port) throws IOException, InterruptedException {
        return bind(system, new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    /**
     * Binds to an address.
     *
     * @throws BindException if the port is in use, or the address is not this machine's
     */
    public static UdpSocket bind(ActorSystem system, InetSocketAddress address)
            throws IOException, InterruptedException {
        IoHost host = (IoHost) system;
        InetSocketAddress resolved = Opening.prepareToBind(host, address);
        return Opening.open(
                "Binding UDP to " + Failures.text(resolved),
                DatagramChannel::open,
                channel -> new UdpSocket(host, channel.bind(resolved)));
    }

    /**
     * Waits for a packet.
     *
     * @throws IllegalStateException if the socket is delivering messages
     */
    public Datagram receive() throws IOException, InterruptedException {
        checkPassive();
        return new Receive().perform(Task.NEVER);
    }

    /**
     * As {@link #receive()}, with a timeout.
     *
     * @throws SocketTimeoutException if none came in time
     */
    public Datagram receive(Duration timeout) throws IOException, InterruptedException {
        checkPassive();
        return new Receive().perform(Operation.nanos(timeout));
    }

    /** Sends one packet, and waits only if the operating system has no room for it. */
    public void send(byte[] bytes, InetSocketAddress to) throws IOException, InterruptedException {
        new Send(bytes, Io.resolve(to)).perform(Task.NEVER);
    }

    /**
     * As {@link #send(byte[], InetSocketAddress)}, with a timeout.
     *
     * @throws SocketTimeoutException if there was no room in time
     */
    public void send(byte[] bytes, InetSocketAddress to, Duration timeout) throws IOException, InterruptedException {
        new Send(bytes, Io.resolve(to)).perform(Operation.nanos(timeout));
    }

    /** As {@link TcpSocket#deliverTo}, with a message for each packet, and into a mailbox of any policy. */
    public <M> void deliverTo(ActorRef<M> actor, Function<Received<Datagram>, ? extends M> toMessage) {
        Pump.start(this, system.ownerAt(actor), () -> new Receive().perform(Task.NEVER), toMessage);
    }

    /** As {@link TcpSocket#stopDelivering}. */
    public void stopDelivering() throws InterruptedException {
        stopPump();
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
        return "the UDP socket on " + Failures.text(localAddress());
    }

    private final class Receive extends Operation<Datagram> {
        Receive() {
            super(UdpSocket.this, input);
        }

        @Override
        @Nullable
        @SuppressWarnings("ByteBufferBackingArray") // it is allocated here
        Datagram attempt() throws IOException {
            if (packet == null) {
                packet = ByteBuffer.allocate(LARGEST_PACKET);
            }
            if (channel.receive(packet.clear()) instanceof InetSocketAddress sender) {
                return new Datagram(Arrays.copyOf(packet.array(), packet.position()), sender);
            }
            watch(SelectionKey.OP_READ);
            return null;
        }

        @Override
        String describe() {
            return "Receiving on " + Failures.text(localAddress());
        }
    }

    private final class Send extends Operation<Boolean> {
        private final byte[] bytes;
        private final InetSocketAddress to;

        Send(byte[] bytes, InetSocketAddress to) {
            super(UdpSocket.this, output);
            if (bytes.length > LARGEST_PACKET) {
                throw new IllegalArgumentException(bytes.length + " bytes for " + Failures.text(to)
                        + " are more than a UDP packet's " + LARGEST_PACKET);
            }
            this.bytes = bytes;
            this.to = to;
        }

        @Override
        @Nullable
        Boolean attempt() throws IOException {
            if (channel.send(ByteBuffer.wrap(bytes), to) == bytes.length) {
                return true;
            }
            watch(SelectionKey.OP_WRITE);
            return null;
        }

        @Override
        String describe() {
            return "Sending " + bytes.length + " bytes to " + Failures.text(to);
        }
    }
}
