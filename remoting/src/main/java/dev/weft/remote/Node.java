package dev.weft.remote;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.Statistics;
import dev.weft.actor.internal.RemoteHost;
import dev.weft.remote.protocol.Switchboard;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * An actor system's place on the network. The refs that it gives are used as local ones are. Delivery is at most once, and
 * in order for each sender and receiver. When a connection is lost, every watch, link and ask across it fires, and the next
 * use connects again. Safe to share between threads.
 */
public final class Node implements AutoCloseable {
    final Runnable closeHook = this::close;

    private final RemoteHost host;
    private final Switchboard switchboard;
    private final int boundPort;
    private final Supplier<List<Statistics.OfPeer>> figures;

    Node(RemoteHost host, Switchboard switchboard, int boundPort) {
        this.host = host;
        this.switchboard = switchboard;
        this.boundPort = boundPort;
        figures = switchboard::statistics;
        host.addPeers(figures);
    }

    /** The settings of a node for a system, which may have several. */
    public static NodeBuilder builder(ActorSystem system) {
        return new NodeBuilder(Objects.requireNonNull(system, "system"));
    }

    /** The address that it advertises, which its refs carry. */
    public NodeAddress address() {
        return switchboard.address();
    }

    /** The port that it listens on, which is the one that was chosen if 0 was asked for. */
    public int boundPort() {
        return boundPort;
    }

    /**
     * Lets peers look an actor up, and send it messages of the type. The name finds nothing while the actor is down.
     * This never waits.
     *
     * @throws IllegalArgumentException if the actor is not in this JVM
     * @throws IllegalStateException if the name stands for another actor, which is not down
     */
    public <M> void expose(String name, ActorRef<? super M> ref, Class<M> type) {
        switchboard.names.expose(Objects.requireNonNull(name, "name"), ref, Objects.requireNonNull(type, "type"));
    }

    /**
     * Frees a name. The refs that peers have already stay good.
     *
     * @return whether it was in use
     */
    public boolean hide(String name) {
        return switchboard.names.hide(Objects.requireNonNull(name, "name"));
    }

    /**
     * Finds an actor that the node at an address exposes now. Waits for that node's answer, and connects first if need
     * be.
     *
     * @param type the one that it was exposed with, or a subtype
     * @return empty if the node has answered that it exposes no such actor
     * @throws IllegalArgumentException if it takes other messages
     * @throws IllegalStateException if this node is closed
     * @throws ConnectException if the node cannot be reached, or either refuses the other
     * @throws SocketTimeoutException if there was no answer in time
     */
    public <M> Optional<ActorRef<M>> lookup(NodeAddress address, String name, Class<M> type, Duration timeout)
            throws IOException, InterruptedException {
        return switchboard.directory.lookup(
                Objects.requireNonNull(address, "address"),
                Objects.requireNonNull(name, "name"),
                Objects.requireNonNull(type, "type"),
                timeout);
    }

    /**
     * As {@link #lookup}, for an actor that may not be there yet. It tries again, with the node's backoff, for as long as
     * the other node cannot be reached or does not expose the name.
     *
     * @throws SocketTimeoutException when the time is up. Its message says what was last in the way
     */
    public <M> ActorRef<M> awaitActor(NodeAddress address, String name, Class<M> type, Duration timeout)
            throws IOException, InterruptedException {
        return switchboard.directory.awaitActor(
                Objects.requireNonNull(address, "address"),
                Objects.requireNonNull(name, "name"),
                Objects.requireNonNull(type, "type"),
                timeout);
    }

    /**
     * Connects, if need be, and gives a ref that stands for the node at an address. A watch or a link on it fires with
     * {@code NodeDown} when the connection is lost. It waits and throws as {@link #lookup} does.
     *
     * @throws IllegalArgumentException if that node is this one
     */
    public ActorRef<Void> connect(NodeAddress address, Duration timeout) throws IOException, InterruptedException {
        return switchboard.directory.connect(Objects.requireNonNull(address, "address"), timeout);
    }

    /** The advertised addresses of the nodes that it is connected with, whichever dialled. */
    public List<NodeAddress> peers() {
        return switchboard.directory.peers();
    }

    /**
     * Writes what has been sent, for up to the close timeout, and ends every connection and its thread. Waits for that,
     * even if interrupted. Its system closes it too, after the actors have ended.
     */
    @Override
    public void close() {
        switchboard.close();
        host.removeCloseHook(closeHook);
        host.removePeers(figures);
    }

    @Override
    public String toString() {
        return "node " + address();
    }
}
