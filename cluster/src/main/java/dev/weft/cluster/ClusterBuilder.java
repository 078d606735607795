package dev.weft.cluster;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.remote.Node;
import dev.weft.remote.NodeBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.common.ClientX509Util;
import org.apache.zookeeper.common.X509Exception;
import org.apache.zookeeper.data.ACL;
import org.jspecify.annotations.Nullable;

/**
 * The settings for joining a {@link Cluster}. A value out of range is refused with an {@link IllegalArgumentException},
 * and a time must be from 100 ms to a day. Not safe to share between threads.
 */
public final class ClusterBuilder {
    private static final Duration SHORTEST = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofDays(1);

    private final ActorSystem system;
    private final String name;
    private final String connectString;
    private final Set<String> roles = new LinkedHashSet<>();
    private final Map<String, Kind<?>> kinds = new LinkedHashMap<>();
    private final Map<String, String> properties = new HashMap<>();
    private Function<NodeBuilder, NodeBuilder> node = Function.identity();
    private Duration lease = Duration.ofSeconds(10);
    private Duration joinTimeout = Duration.ofSeconds(15);
    private @Nullable String digest;
    private @Nullable List<ACL> acl;

    ClusterBuilder(ActorSystem system, String name, String connectString) {
        this.system = Objects.requireNonNull(system, "system");
        this.name = Tokens.checkName(name);
        this.connectString = checked(connectString.strip());
    }

    private static String checked(String connectString) {
        try {
            if (!new ConnectStringParser(connectString).getServerAddresses().isEmpty()) {
                return connectString;
            }
        } catch (IllegalArgumentException malformed) {
            throw new IllegalArgumentException(
                    Log.quote(connectString) + " is not of the form host:port,host:port/path", malformed);
        }
        throw new IllegalArgumentException("the connect string " + Log.quote(connectString) + " names no server");
    }

    /**
     * Sets up the node that the cluster starts: its address, its TLS and secret, and further types of message. Its
     * {@code failureTimeout} is the lease unless this changes it. Several calls apply in their order.
     */
    public ClusterBuilder node(UnaryOperator<NodeBuilder> settings) {
        node = node.andThen(Objects.requireNonNull(settings, "settings"));
        return this;
    }

    /** Adds roles, which decide what this node hosts. */
    public ClusterBuilder roles(String... names) {
        Stream.of(names).map(Tokens::checkName).forEach(roles::add);
        return this;
    }

    /** Lets this node send to these entities, and host them unless they need a role that it lacks. */
    public ClusterBuilder entities(EntitySpec<?> spec) {
        return add(spec.kind);
    }

    /** The same for a singleton. */
    public ClusterBuilder singleton(SingletonSpec<?> spec) {
        return add(spec.kind);
    }

    private ClusterBuilder add(Kind<?> kind) {
        if (kinds.values().stream().mapToInt(Kind::shards).sum() + kind.shards() > Kind.MOST_SHARDS) {
            throw new IllegalArgumentException(
                    "with " + kind + ", there are more than " + Kind.MOST_SHARDS + " shards");
        } else if (kinds.putIfAbsent(kind.name(), kind) != null) {
            throw new IllegalArgumentException(kind + " has the name of " + kinds.get(kind.name()));
        }
        return this;
    }

    /**
     * The timeout of the ZooKeeper session, after which a silent node's work passes to others. The node itself stops that work after
     * half of it. The ensemble grants from 2 to 20 of its ticks, unless it is set otherwise. The default is 10 seconds.
     */
    public ClusterBuilder leaseTimeout(Duration timeout) {
        lease = within("leaseTimeout", timeout);
        return this;
    }

    /** How long joining waits for ZooKeeper. The default is 15 seconds. */
    public ClusterBuilder joinTimeout(Duration timeout) {
        joinTimeout = within("joinTimeout", timeout);
        return this;
    }

    /** Signs in with ZooKeeper's digest scheme. Unless there is an {@link #acl}, only this user may then read or change the cluster. */
    public ClusterBuilder credentials(String user, String password) {
        if (user.contains(":")) {
            throw new IllegalArgumentException("the name of a ZooKeeper user cannot hold a colon: " + Log.quote(user));
        }
        digest = user + ":" + Objects.requireNonNull(password, "password");
        return this;
    }

    /** The rights on all that this node makes in ZooKeeper. Every member needs them all. Without credentials, anyone has them. */
    public ClusterBuilder acl(List<ACL> rights) {
        if (rights.isEmpty()) {
            throw new IllegalArgumentException("an ACL needs at least one entry");
        }
        acl = List.copyOf(rights);
        return this;
    }

    /**
     * Reaches ZooKeeper over TLS. The files' names must end in {@code .pem}, {@code .p12} or {@code .jks}.
     *
     * @param password of both, or empty
     * @throws IllegalArgumentException if either cannot be read
     */
    public ClusterBuilder tls(Path keyStore, Path trustStore, String password) {
        Map<String, String> settings = Map.of(
                ZKClientConfig.SECURE_CLIENT,
                "true",
                ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET,
                "org.apache.zookeeper.ClientCnxnSocketNetty",
                "zookeeper.ssl.keyStore.location",
                keyStore.toString(),
                "zookeeper.ssl.keyStore.password",
                password,
                "zookeeper.ssl.trustStore.location",
                trustStore.toString(),
                "zookeeper.ssl.trustStore.password",
                password);
        ZKClientConfig config = new ZKClientConfig();
        settings.forEach(config::setProperty);
        try (ClientX509Util certificates = new ClientX509Util()) {
            certificates.createSSLContext(config); // the client would only log a failure, and try again
        } catch (X509Exception unfit) {
            throw new IllegalArgumentException(
                    Log.quote(keyStore.toString()) + " or " + Log.quote(trustStore.toString()) + " cannot be read: "
                            + Objects.requireNonNullElse(unfit.getCause(), unfit)
                                    .getMessage(),
                    unfit);
        }
        properties.putAll(settings);
        return this;
    }

    /** Sets one of the ZooKeeper client's own properties, such as those of SASL, for this node alone. */
    public ClusterBuilder clientProperty(String key, String value) {
        properties.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
        return this;
    }

    /**
     * Starts the node, and waits until it is a member. If this throws, nothing is left running.
     *
     * @throws ClusterException if ZooKeeper cannot be reached or refuses it, or the cluster differs in its layout or shards
     * @throws IOException if the node cannot start, as {@link NodeBuilder#start} says
     */
    public Cluster join() throws IOException, InterruptedException {
        ((Engine) system.scheduler()).note(Deed.ESCAPE, "a real ZooKeeper", null);
        NodeBuilder settings = Node.builder(system)
                .failureTimeout(lease)
                .messages(Wire.TYPES)
                .serializer(Batch.class, new Batch.Format());
        kinds.values().forEach(kind -> settings.messages(kind.messages()));
        List<ACL> rights =
                acl != null ? acl : digest != null ? ZooDefs.Ids.CREATOR_ALL_ACL : ZooDefs.Ids.OPEN_ACL_UNSAFE;
        Access access = new Access(connectString, lease, joinTimeout, digest, rights, Map.copyOf(properties));
        Station station = new Station(
                name, system, node.apply(settings).start(), access, Set.copyOf(roles), List.copyOf(kinds.values()));
        Term term = null;
        Cluster cluster = null;
        Runnable onClose = () -> abandon(station);
        try {
            term = station.newTerm();
            station.host.addCloseHook(onClose);
            term.enter();
            cluster = new Cluster(station, ClusterTree.start(station));
            Fiber.await(station.seated);
            return cluster;
        } catch (ExecutionException unseated) {
            giveUp(station, term, cluster);
            throw (ClusterException) Objects.requireNonNull(unseated.getCause());
        } catch (IOException | InterruptedException | RuntimeException | Error failed) {
            giveUp(station, term, cluster);
            throw failed;
        } finally {
            station.host.removeCloseHook(onClose);
        }
    }

    /** A closed system has neither the timer nor the steward that would end the wait. */
    private static void abandon(Station station) {
        ClusterException closed = new ClusterException(
                ClusterException.Reason.UNREACHABLE, station.system + " was closed while it joined " + station, null);
        station.term().end(closed);
        station.seated.completeExceptionally(closed);
    }

    private static void giveUp(Station station, @Nullable Term term, @Nullable Cluster cluster) {
        if (cluster != null) {
            cluster.close();
        } else if (term != null) {
            term.close();
        }
        station.node.close();
    }

    private static Duration within(String setting, Duration value) {
        if (value.compareTo(SHORTEST) < 0 || value.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(setting + " must be from 100 ms to a day, but is " + value);
        }
        return value;
    }
}
