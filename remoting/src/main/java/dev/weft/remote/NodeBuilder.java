package dev.weft.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.esotericsoftware.kryo.Serializer;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.RemoteHost;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Engine;
import dev.weft.io.Io;
import dev.weft.remote.codec.Types;
import dev.weft.remote.protocol.Limits;
import dev.weft.remote.protocol.Settings;
import dev.weft.remote.protocol.Switchboard;
import dev.weft.remote.transport.NettyTransport;
import dev.weft.remote.transport.Transport;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a new {@link Node}. A value out of range is refused with an {@link IllegalArgumentException}, and no
 * time may be longer than a day. Not safe to share between threads.
 */
public final class NodeBuilder {
    private static final int SHORTEST_SECRET = 16;
    private static final Duration LONGEST_TIME = Duration.ofDays(1);

    private final ActorSystem system;
    private final List<Class<?>> messages = new ArrayList<>();
    private final Map<Class<?>, Serializer<?>> serializers = new HashMap<>();

    private @Nullable String host;
    private int port;
    private @Nullable NodeAddress advertised;
    private boolean advertisesBoundPort;
    private @Nullable Tls tls;
    private boolean plaintext;
    private @Nullable SecretKey secret;
    private Set<Power> powers = Set.of(Power.LINK);
    private IdleStrategy idle = IdleStrategy.parking();
    private Duration failureTimeout = Duration.ofSeconds(10);
    private Duration handshakeTimeout = Duration.ofSeconds(10);
    private Duration firstBackoff = Duration.ofMillis(50);
    private Duration maxBackoff = Duration.ofSeconds(2);
    private Duration closeTimeout = Duration.ofSeconds(5);
    private int maxMessageBytes = 256 << 10;
    private long maxQueuedBytes = 64 << 20;

    NodeBuilder(ActorSystem system) {
        this.system = system;
    }

    /** Listens on the loopback address. The default is port 0, which means any that is free. */
    public NodeBuilder bind(int port) {
        this.port = (int) within("The port", port, 0, 65_535);
        host = null;
        return this;
    }

    /** Listens on an address. Any but loopback needs {@link #tls} or {@link #allowPlaintext}. */
    public NodeBuilder bind(String host, int port) {
        bind(port);
        this.host = new NodeAddress(host, 1).host();
        return this;
    }

    /** Where peers reach this node, if that is not where it listens. Port 0 means the one that it listens on. */
    public NodeBuilder advertise(String host, int port) {
        advertised = new NodeAddress(host, port == 0 ? 1 : port);
        advertisesBoundPort = port == 0;
        return this;
    }

    /** Registers types, and all that they can hold: permitted subclasses, components, fields and type arguments. */
    public NodeBuilder messages(Class<?>... types) {
        messages.addAll(List.of(types));
        return this;
    }

    /** Registers a type and its subclasses, with a serializer that several threads may use at once. */
    public <T> NodeBuilder serializer(Class<T> type, Serializer<T> serializer) {
        serializers.put(Objects.requireNonNull(type, "type"), Objects.requireNonNull(serializer, "serializer"));
        return this;
    }

    /** Encrypts every connection, and admits only peers that show a trusted certificate. */
    public NodeBuilder tls(Tls certificates) {
        tls = Objects.requireNonNull(certificates, "certificates");
        return this;
    }

    /** Lets the node listen beyond loopback without TLS. Whoever sees its traffic can then read and change it. */
    public NodeBuilder allowPlaintext() {
        plaintext = true;
        return this;
    }

    /** Admits only peers that have the same secret, of at least 16 characters. Space around it does not count. */
    public NodeBuilder secret(String shared) {
        if (shared.strip().length() < SHORTEST_SECRET) {
            throw new IllegalArgumentException("A secret must have at least " + SHORTEST_SECRET + " characters");
        }
        secret = new SecretKeySpec(shared.strip().getBytes(UTF_8), "HmacSHA256");
        return this;
    }

    /** Replaces what peers may do to this node's actors. By default they may only {@link Power#LINK}. */
    public NodeBuilder peersMay(Power... allowed) {
        powers = Set.copyOf(List.of(allowed));
        return this;
    }

    /**
     * Has the node's thread poll, and pause through the strategy. By default, and under any strategy that
     * {@linkplain IdleStrategy.Wakeable needs waking}, it polls for 100 microseconds and then sleeps in its selector.
     */
    public NodeBuilder idleStrategy(IdleStrategy strategy) {
        idle = Objects.requireNonNull(strategy, "strategy");
        return this;
    }

    /** How soon a silent peer is given up. At least 50 ms; the default is 10 seconds. */
    public NodeBuilder failureTimeout(Duration timeout) {
        failureTimeout = within("failureTimeout", timeout, Duration.ofMillis(50));
        return this;
    }

    /** How long a connection may take, from the dial to the end of its handshake. The default is 10 seconds. */
    public NodeBuilder handshakeTimeout(Duration timeout) {
        handshakeTimeout = within("handshakeTimeout", timeout, Duration.ofMillis(1));
        return this;
    }

    /** The pause after a failed dial, which doubles with each. The default is from 50 ms to 2 seconds. */
    public NodeBuilder reconnectBackoff(Duration first, Duration max) {
        maxBackoff = within("The longest backoff", max, within("The first backoff", first, Duration.ofMillis(1)));
        firstBackoff = first;
        return this;
    }

    /** How long closing waits for what has been sent to be written. The default is 5 seconds. */
    public NodeBuilder closeTimeout(Duration timeout) {
        closeTimeout = within("closeTimeout", timeout, Duration.ZERO);
        return this;
    }

    /** The largest message or reply, as it is encoded, both to send and to read. Up to 64 MiB; the default is 256 KiB. */
    public NodeBuilder maxMessageBytes(int bytes) {
        maxMessageBytes = (int) within("maxMessageBytes", bytes, 1024, Limits.LARGEST_MESSAGE);
        return this;
    }

    /**
     * How much may be queued for one peer by senders that cannot wait, and as much again in replies. At least 1 MiB;
     * the default is 64 MiB.
     */
    public NodeBuilder maxQueuedBytes(long bytes) {
        maxQueuedBytes = within("maxQueuedBytes", bytes, 1 << 20, Long.MAX_VALUE);
        return this;
    }

    /**
     * Listens, and starts the node's thread. It waits only to look up the host that it binds.
     *
     * @throws BindException if the port is in use, or the address is not this machine's
     * @throws IllegalArgumentException if a registered type can never be sent
     * @throws IllegalStateException if the settings are unsafe or incomplete, or the system is closing
     */
    public Node start() throws IOException, InterruptedException {
        Types types = Switchboard.typesOf(messages, serializers);
        Engine engine = (Engine) system.scheduler();
        Transport.Factory simulated = engine.standIn(Transport.Factory.class);
        String listening =
                host != null ? host : InetAddress.getLoopbackAddress().getHostAddress();
        String reached = advertised != null ? advertised.host() : listening;
        int fixedPort = advertised == null || advertisesBoundPort ? 0 : advertised.port();
        Transport transport =
                simulated == null ? tcp(engine) : simulated.create(system, reached, fixedPort != 0 ? fixedPort : port);
        int bound = transport.bind();
        NodeAddress address = new NodeAddress(reached, fixedPort != 0 ? fixedPort : bound);
        RemoteHost remoteHost = ((RemoteHost.Source) system).remoteHost();
        Switchboard switchboard =
                Switchboard.of(system, engine.newSecretRandom(), transport, address, types, settings());
        transport.start(switchboard);
        Node node = new Node(remoteHost, switchboard, bound);
        try {
            remoteHost.addCloseHook(node.closeHook);
        } catch (IllegalStateException closing) {
            node.close();
            throw closing;
        }
        return node;
    }

    private Transport tcp(Engine engine) throws IOException, InterruptedException {
        InetAddress local = host == null
                ? InetAddress.getLoopbackAddress()
                : Io.lookup(host).get(0);
        checkSafeOn(local);
        return new NettyTransport(
                engine,
                new InetSocketAddress(local, port),
                tls == null ? null : new NettyTransport.Security(tls.server, tls.client),
                idle);
    }

    void checkSafeOn(InetAddress local) {
        if (!local.isLoopbackAddress() && tls == null && !plaintext) {
            throw new IllegalStateException(
                    "A node on " + local.getHostAddress()
                            + " can be reached from other machines, but has no TLS. Give it tls(...), or call allowPlaintext()");
        }
        if (local.isAnyLocalAddress() && advertised == null) {
            throw new IllegalStateException(
                    "Peers cannot dial " + local.getHostAddress() + ". Tell them where to with advertise(...)");
        }
    }

    private Settings settings() {
        return new Settings(
                secret,
                powers,
                failureTimeout.toNanos(),
                handshakeTimeout.toNanos(),
                firstBackoff.toNanos(),
                maxBackoff.toNanos(),
                closeTimeout.toNanos(),
                maxMessageBytes,
                maxQueuedBytes);
    }

    private static long within(String setting, long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(setting + " must be "
                    + (most == Long.MAX_VALUE ? "at least " + least : "from " + least + " to " + most) + ", but is "
                    + value);
        }
        return value;
    }

    private static Duration within(String setting, Duration value, Duration least) {
        if (value.compareTo(least) < 0 || value.compareTo(LONGEST_TIME) > 0) {
            throw new IllegalArgumentException(
                    setting + " must be from " + least.toMillis() + " ms to a day, but is " + value);
        }
        return value;
    }
}
