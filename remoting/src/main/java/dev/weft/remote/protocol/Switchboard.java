package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.Serializer;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.Statistics;
import dev.weft.actor.internal.RemoteHost;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.codec.Types;
import dev.weft.remote.protocol.Handshake.Terms;
import dev.weft.remote.protocol.Session.Ending;
import dev.weft.remote.transport.Transport;
import dev.weft.remote.transport.Wire;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * A node's sessions, and which connection serves each.
 *
 * <p>Both ends may dial at once, so the one with the greater incarnation is the <em>chooser</em>. It takes the first
 * connection that is ready while it has no open session, and gives it a serial that only grows. The other follows, ends
 * any session that the chooser has evidently lost, and ignores a choice that comes after a later one. No message is written
 * before the choice.
 *
 * <p>Any strand may make a session, under this object's lock. All else is for the loop, unless it says otherwise.
 */
public final class Switchboard implements Transport.Owner {
    /** Part of the protocol, as the text of an orderly BYE. */
    static final String CLOSED = "the node has closed";

    public final Names names = new Names(this);
    public final Directory directory = new Directory(this);

    final NodeId id;
    final RemoteHost host;
    final Transport transport;
    final Settings settings;
    final Types types;
    final RandomGenerator random;
    final Refs refs;
    final Packer packer;
    final Reports reports;
    final Traffic traffic = new Traffic();

    private final Engine engine;
    private final Histories histories;
    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Set<Connection> strangers = new LinkedHashSet<>();
    private long lastSerial;

    // Written under the lock.
    private final Map<NodeId, Session> sessions = new ConcurrentHashMap<>();

    /** Also those that are closed and have yet to fire their links. In the order of their making. */
    private final Set<Session> unfinished = new LinkedHashSet<>();

    private volatile boolean closing;

    public static Switchboard of(
            ActorSystem system,
            RandomGenerator random,
            Transport transport,
            NodeAddress address,
            Types types,
            Settings settings) {
        ActorRef<?> unknown = ((RemoteHost.Source) system).remoteHost().deadRef("unknown to this node");
        return new Switchboard(system, unknown, random, transport, address, types, settings);
    }

    private Switchboard(
            ActorSystem system,
            ActorRef<?> unknown,
            RandomGenerator random,
            Transport transport,
            NodeAddress address,
            Types types,
            Settings settings) {
        host = ((RemoteHost.Source) system).remoteHost();
        engine = (Engine) system.scheduler();
        this.transport = transport;
        this.types = types;
        this.settings = settings;
        this.random = random;
        id = new NodeId(address, random.nextLong());
        refs = new Refs(this, host, random, unknown);
        packer = new Packer(types, refs, settings.maxMessageBytes());
        reports = new Reports(host.logLimit(), id);
        histories = new Histories(engine, settings);
    }

    /** The user's types, and the protocol's own. */
    public static Types typesOf(Collection<Class<?>> messages, Map<Class<?>, Serializer<?>> serializers) {
        return new Types(Stream.concat(Names.TYPES.stream(), messages.stream()).toList(), serializers);
    }

    public NodeAddress address() {
        return id.address();
    }

    /** For any strand. */
    public List<Statistics.OfPeer> statistics() {
        return traffic.read(unfinishedSessions());
    }

    /** For any strand. The session is dialled if it is new, and is closed if no dial can succeed. */
    Session sessionWith(NodeId peer) {
        Session known = sessions.get(peer);
        if (known != null && !known.isClosed()) {
            return known;
        }
        synchronized (this) {
            if (!closing && !histories.isReplaced(peer)) {
                return liveSession(peer);
            }
        }
        Session stillborn = new Session(this, peer, false);
        stillborn.close(closing ? CLOSED : Dial.REPLACED, null);
        return stillborn;
    }

    private synchronized Session liveSession(NodeId peer) {
        Session session = sessions.get(peer);
        if (session == null || session.isClosed()) {
            session = new Session(this, peer, histories.isBackingOff(peer));
            sessions.put(peer, session);
            unfinished.add(session);
            transport.execute(new Dial(session, histories));
        }
        return session;
    }

    /** For any strand. */
    synchronized List<Session> unfinishedSessions() {
        return List.copyOf(unfinished);
    }

    /** For any strand. */
    synchronized List<Session> unfinishedSessions(NodeId peer) {
        return unfinished.stream().filter(session -> session.peer.equals(peer)).toList();
    }

    void dial(NodeAddress address, Connection.Caller caller) {
        Connection connection = new Connection(this, caller);
        connections.add(connection);
        transport.dial(address, connection);
    }

    @Override
    public Wire.Listener onAccepted() {
        if (strangers.size() == Limits.STRANGERS) {
            strangers.iterator().next().close("more than " + Limits.STRANGERS + " handshakes are under way", null);
        }
        Connection connection = new Connection(this, null);
        connections.add(connection);
        strangers.add(connection);
        return connection;
    }

    Terms termsFor(NodeId peer) {
        long lost = openSession(peer) == null ? histories.lastSerial(peer) : 0;
        return new Terms(settings.failureTimeout(), lost, types.layouts());
    }

    /** For the chooser: a new serial, or 0 if it has a session that the peer has not lost. */
    long choose(NodeId peer, long lostByPeer) {
        Session open = openSession(peer);
        return open != null && open.serial() > lostByPeer ? 0 : ++lastSerial;
    }

    /** Gives the session that a chosen connection is to open, or null if the choice is stale. */
    @Nullable
    Session adopt(Connection connection, NodeId peer, long serial) {
        Session open = openSession(peer);
        if (serial <= (open != null ? open.serial() : histories.lastSerial(peer))) {
            return null;
        } else if (open != null) {
            open.close("the peer has lost it, and has connected again", null);
        }
        Session waiting = sessions.get(peer);
        if (closing && (waiting == null || !waiting.isConnecting())) {
            return null;
        }
        strangers.remove(connection);
        histories.onOpened(peer, serial);
        reports.log(Level.DEBUG, "connected", () -> "Connected with " + peer);
        return liveSession(peer);
    }

    @Nullable
    Session openSession(NodeId peer) {
        Session session = sessions.get(peer);
        return session != null && session.isOpen() ? session : null;
    }

    void onClosed(Session session, Ending ending, IOException why) {
        if (ending != Ending.UNREACHABLE) {
            histories.onLost(session.peer, session.serial());
            directory.forget(session.peer);
            session.totals.losses.increment();
            if (!closing && FlightRecorder.isInitialized()) {
                NodeLostEvent.emit(id, session.peer, why);
            }
        }
        if (sessions.remove(session.peer, session) && !closing) {
            reports.log(ending == Ending.LEFT ? Level.DEBUG : Level.WARNING, ending, why::getMessage);
        }
    }

    /** The session has fired all that it had to. For any strand. */
    void onGone(Session session) {
        synchronized (this) {
            if (!unfinished.remove(session)) {
                return;
            }
        }
        endIfDone();
    }

    void onClosed(Connection connection) {
        connections.remove(connection);
        strangers.remove(connection);
        endIfDone();
    }

    /** For any strand. */
    Scheduler.Timer after(long nanos, Runnable task) {
        return engine.startTimer(engine.deadlineIn(nanos), () -> transport.execute(task));
    }

    /** For any strand. */
    public boolean isClosing() {
        return closing;
    }

    /** For any strand. Lets the sessions write what they have, for up to the close timeout, and ends the loop. */
    public void close() {
        synchronized (this) {
            if (!closing) {
                closing = true;
                transport.execute(this::leave);
            }
        }
        if (!transport.isCalledOnLoop()) {
            Waits.uninterruptibly(() -> {
                if (!Task.current().isKilled()) {
                    transport.awaitEnd();
                }
                return true;
            });
        }
    }

    private void leave() {
        after(settings.closeTimeout(), transport::end);
        transport.stopListening();
        unfinishedSessions().forEach(Session::leave);
        endIfDone();
    }

    private void endIfDone() {
        if (closing && unfinishedSessions().isEmpty() && connections.stream().noneMatch(Connection::isLeaving)) {
            transport.end();
        }
    }

    @Override
    public void onEnd() {
        synchronized (this) {
            closing = true;
        }
        unfinishedSessions().forEach(session -> session.close(CLOSED, null));
        List.copyOf(connections).forEach(connection -> connection.close(CLOSED, null));
        directory.close();
    }
}
