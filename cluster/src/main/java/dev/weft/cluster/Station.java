package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.Chatter;
import dev.weft.actor.internal.RemoteHost;
import dev.weft.channel.Channels;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.LogLimit;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the parts of one node's cluster share. Safe to share. */
final class Station {
    /** For an actor that then looks at what has changed. One waiting is as good as many. */
    enum Poke implements Chatter {
        INSTANCE
    }

    /** A node answers on its own thread, so one that takes longer is likely paused, and the plan may change meanwhile. */
    static final Duration LOOKUP_TIMEOUT = Duration.ofMillis(500);

    final String name;
    final ActorSystem system;
    final Engine engine;
    final RemoteHost host;
    final Node node;
    final Access access;
    final Layout layout;
    final List<Kind<?>> kinds;
    final Membership membership = new Membership();
    final LongAdder lapses = new LongAdder();

    /** Tells this node from every other, across its terms. */
    final String instance;

    /** Completes when the first term shows in a view. */
    final CompletableFuture<Boolean> seated = new CompletableFuture<>();

    /** The local actors behind each name and each presence in a group, by its path. The registrar writes it. */
    final Map<String, List<ActorRef<?>>> holders = new ConcurrentHashMap<>();

    volatile boolean leaving;

    private final Set<String> roles;
    private final List<ActorRef<? super Poke>> followers = new CopyOnWriteArrayList<>();
    private final AtomicInteger terms = new AtomicInteger();
    private volatile @Nullable Term term;

    Station(String name, ActorSystem system, Node node, Access access, Set<String> roles, List<Kind<?>> kinds) {
        this.name = name;
        this.system = system;
        this.node = node;
        this.access = access;
        this.roles = roles;
        this.kinds = kinds;
        engine = (Engine) system.scheduler();
        host = ((RemoteHost.Source) system).remoteHost();
        layout = new Layout(name);
        instance = HexFormat.of().toHexDigits(engine.newSecretRandom().nextLong());
    }

    /** The latest, which may be entering or over. */
    Term term() {
        return Objects.requireNonNull(term);
    }

    Term newTerm() {
        Map<String, Integer> hosts = kinds.stream()
                .filter(kind -> kind.role() == null || roles.contains(kind.role()))
                .collect(Collectors.toMap(Kind::name, Kind::shards));
        Member self = new Member(instance + "-" + terms.incrementAndGet(), node.address(), roles);
        Term next = new Term(this, new Seat(self, hosts, false));
        term = next;
        return next;
    }

    /** Has an actor poked whenever the view or the term changes. */
    void follow(ActorRef<? super Poke> follower) {
        followers.add(follower);
    }

    void poke() {
        followers.forEach(Station::poke);
    }

    /** Works in a strand that has been killed, too. */
    static void poke(ActorRef<? super Poke> follower) {
        Task.current().runShielded(() -> follower.trySend(Poke.INSTANCE));
    }

    static MailboxConfig pokesOnly() {
        return new MailboxConfig(1, Channels.OverflowPolicy.DROP);
    }

    /** Null if the node exposes no such actor, or does not say so in time. */
    <M> @Nullable ActorRef<M> find(NodeAddress address, String exposed, Class<M> type, Duration timeout)
            throws InterruptedException {
        try {
            return node.lookup(address, exposed, type, timeout).orElse(null);
        } catch (SocketTimeoutException slow) {
            return null; // as is usual in a cold JVM; the node itself logs a peer that stays silent
        } catch (IOException | IllegalStateException unreachable) {
            warn(address, () -> "A member cannot be reached: " + Log.quote(String.valueOf(unreachable.getMessage())));
            return null;
        }
    }

    void warn(Object kind, Supplier<String> message) {
        host.logLimit()
                .log(
                        new LogLimit.Topic(Log.CLUSTER, Level.WARNING, this, kind),
                        () -> "In " + this + ": " + message.get(),
                        null);
    }

    @Override
    public String toString() {
        return "cluster " + Log.quote(name);
    }
}
