package dev.weft.remote.protocol;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.protocol.Names.Found;
import dev.weft.remote.protocol.Names.Lookup;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Finds the node that is at an address now, and the actors that it exposes. The maps are guarded by this object's lock. */
public final class Directory {
    private final Switchboard node;

    /** Only what this node has dialled itself: a peer's word for its own address is not taken. */
    private final Map<NodeAddress, NodeId> reached = new HashMap<>();

    private final Map<NodeAddress, Call> calls = new LinkedHashMap<>();

    Directory(Switchboard node) {
        this.node = node;
    }

    @SuppressWarnings("unchecked")
    public ActorRef<Void> connect(NodeAddress address, Duration timeout) throws IOException, InterruptedException {
        NodeId peer = find(address, deadlineIn(timeout));
        if (peer.equals(node.id)) {
            throw new IllegalArgumentException(address + " is this node's own address");
        }
        return (ActorRef<Void>) new RemoteRoute(node, peer, ActorId.NODE, 0).ref;
    }

    public <M> Optional<ActorRef<M>> lookup(NodeAddress address, String name, Class<M> type, Duration timeout)
            throws IOException, InterruptedException {
        return lookup(address, name, type, deadlineIn(timeout));
    }

    /** The pauses shrink again towards the deadline, so that an actor which comes late is still found. */
    public <M> ActorRef<M> awaitActor(NodeAddress address, String name, Class<M> type, Duration timeout)
            throws IOException, InterruptedException {
        long deadline = deadlineIn(timeout);
        long first = node.settings.firstBackoff();
        String obstacle = "The node did not answer";
        for (long pause = first; timeUntil(deadline) > 0; pause = Math.min(2 * pause, node.settings.maxBackoff())) {
            try {
                Optional<ActorRef<M>> found = lookup(address, name, type, deadline);
                if (found.isPresent()) {
                    return found.get();
                }
                obstacle = "The node exposes no such actor";
            } catch (ConnectException unreachable) {
                obstacle = String.valueOf(unreachable.getMessage());
            } catch (SocketTimeoutException late) {
                break;
            }
            long left = Math.max(0, timeUntil(deadline));
            Strand.sleep(Duration.ofNanos(Math.min(pause, left > first ? left / 2 : left)));
        }
        throw new SocketTimeoutException(Log.quote(name) + " was not found at " + address + " in time. " + obstacle);
    }

    /** Tries twice, since the node that was last reached at the address may have gone without being missed yet. */
    private <M> Optional<ActorRef<M>> lookup(NodeAddress address, String name, Class<M> type, long deadline)
            throws IOException, InterruptedException {
        for (boolean last = false; ; last = true) {
            try {
                return Names.checked(ask(find(address, deadline), name, deadline), name, type);
            } catch (AskException e) {
                if (e.reason() == AskException.Reason.TIMEOUT) {
                    throw timedOut(address);
                } else if (last || e.reason() != AskException.Reason.NODE_DOWN) {
                    Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                    throw (IOException) new ConnectException(cause.getMessage()).initCause(e);
                }
            }
        }
    }

    @SuppressWarnings("unchecked")
    private @Nullable Found ask(NodeId peer, String name, long deadline) throws InterruptedException {
        if (peer.equals(node.id)) {
            return node.names.find(name);
        }
        ActorRef<Lookup> far = (ActorRef<Lookup>) new RemoteRoute(node, peer, ActorId.NODE, 0).ref;
        Duration left = Duration.ofNanos(timeUntil(deadline));
        try {
            return far.<@Nullable Found>ask(reply -> new Lookup(name, reply), left);
        } catch (CancellationException e) {
            Thread.interrupted();
            throw (InterruptedException) new InterruptedException(e.getMessage()).initCause(e);
        }
    }

    /** For any strand. */
    public List<NodeAddress> peers() {
        return node.unfinishedSessions().stream()
                .filter(Session::isOpen)
                .map(session -> session.peer.address())
                .toList();
    }

    private static long deadlineIn(Duration timeout) {
        return Task.current().deadlineIn(TimeUnit.NANOSECONDS.convert(timeout));
    }

    private static long timeUntil(long deadline) {
        return deadline - Task.current().engine().nanoTime();
    }

    private static IOException timedOut(NodeAddress address) {
        return new SocketTimeoutException("The node at " + address + " did not answer in time");
    }

    private NodeId find(NodeAddress address, long deadline) throws IOException, InterruptedException {
        Call call;
        synchronized (this) {
            NodeId known = reached.get(address);
            if (node.isClosing()) {
                throw new IllegalStateException(node.id + " is closed");
            } else if (known != null) {
                return known;
            }
            call = calls.computeIfAbsent(address, this::call);
        }
        if (!call.ended.await(deadline)) {
            throw timedOut(address);
        } else if (call.found == null) {
            throw (IOException) new ConnectException("The node at " + address + " cannot be reached: " + call.reason)
                    .initCause(call.cause);
        }
        return call.found;
    }

    private Call call(NodeAddress address) {
        Call call = new Call(address);
        node.transport.execute(() -> node.dial(address, call));
        return call;
    }

    synchronized void forget(NodeId lost) {
        reached.values().removeIf(lost::equals);
    }

    synchronized void close() {
        List.copyOf(calls.values()).forEach(call -> call.onFailed(Switchboard.CLOSED, null));
    }

    /** A dial that any number of strands wait for. Its latch publishes the outcome. */
    private final class Call implements Connection.Caller {
        final Latch ended = new Latch("a connection to a node");
        private final NodeAddress address;

        private @Nullable NodeId found;
        private @Nullable String reason;
        private @Nullable Throwable cause;

        Call(NodeAddress address) {
            this.address = address;
        }

        @Override
        public void onReached(NodeId peer) {
            found = peer;
            synchronized (Directory.this) {
                if (node.openSession(peer) != null) {
                    reached.put(address, peer);
                }
                end();
            }
        }

        @Override
        public void onFailed(String why, @Nullable Throwable thrown) {
            reason = why;
            cause = thrown;
            end();
        }

        private void end() {
            synchronized (Directory.this) {
                calls.remove(address, this);
            }
            ended.open();
        }
    }
}
