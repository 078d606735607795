package dev.weft.io;

import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.IoHost;
import dev.weft.actor.internal.SocketOwner;
import dev.weft.actor.internal.SocketUser;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.io.internal.IoDispatcher;
import dev.weft.io.internal.Selectable;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Any socket. Its calls block as plain code does, but a fiber suspends in them and holds no carrier. Safe to share
 * between threads: calls in one direction take turns, in order. An {@link IOException} names the address and the cause,
 * and is a {@link SocketException} once the socket is closed.
 *
 * <p>It belongs to the actor that opened or accepted it, and closes when that actor ends. One that no actor owns closes
 * with its system. Opening one on a closed system throws {@link IllegalStateException}.
 *
 * <p>A stop ends an actor's wait for input, unless the actor has a message in hand or in its mailbox. So an actor that
 * only reads should get its socket through its constructor, and not in a message.
 */
public abstract sealed class Endpoint implements Closeable permits TcpListener, TcpSocket, UdpSocket {
    private static final int INPUTS = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;

    private record Closing(String reason, @Nullable Throwable cause, boolean wanted) {}

    final IoHost system;
    final Lane input = new Lane(this);
    final Lane output = new Lane(this);

    private final NetworkChannel channel;
    private final IoDispatcher dispatcher;
    private final Hooks hooks = new Hooks();
    private @Nullable SelectionKey key;
    private @Nullable InetSocketAddress local;

    // Written under the lock of the hooks, which is taken before an owner's.
    private volatile @Nullable Closing closing;
    private @Nullable SocketOwner owner;
    private volatile @Nullable Pump<?> pump;

    Endpoint(IoHost system, NetworkChannel channel) throws IOException {
        this.system = system;
        this.channel = channel;
        dispatcher = system.dispatchers().next();
    }

    /** The last step of making a socket, since from here on others can reach it. */
    final void register() throws IOException {
        noteLocalAddress();
        key = dispatcher.register((SelectableChannel) channel, hooks);
        if (Task.current() instanceof SocketUser actor) {
            giveTo(actor.asOwner(), null);
        }
    }

    /** The address that it is bound to, with the port that was chosen if 0 was asked for. */
    public final InetSocketAddress localAddress() {
        return Objects.requireNonNull(local);
    }

    /** A connection has none until it is made, and asks again then. */
    final void noteLocalAddress() throws IOException {
        local = (InetSocketAddress) channel.getLocalAddress();
    }

    /** Sets an option, such as one of {@link java.net.StandardSocketOptions}. */
    public final <T> void setOption(SocketOption<T> option, T value) throws IOException {
        try {
            channel.setOption(option, value);
        } catch (IOException e) {
            throw Failures.of("Setting " + option + " on " + this, e);
        }
    }

    /**
     * Makes another actor the owner: the incarnation that is running, or the next if a restart is pending. If the actor
     * is down, the socket closes.
     *
     * @throws IllegalArgumentException if the actor is not in this JVM
     * @throws IllegalStateException if the socket is delivering messages
     */
    public final void handTo(ActorRef<?> actor) {
        giveTo(system.ownerAt(actor), null);
    }

    /** @param delivering what is to read for the new owner, if anything */
    final void giveTo(SocketOwner next, @Nullable Pump<?> delivering) {
        synchronized (hooks) {
            checkPassive();
            pump = delivering;
            if (closing != null) {
                return;
            }
            disown();
            if (next.tryOwn(hooks)) {
                owner = next;
                return;
            }
        }
        shut(ownerEnded(next));
    }

    private static Closing ownerEnded(SocketOwner ended) {
        return new Closing("its owner, " + ended + ", has ended", null, true);
    }

    private void disown() {
        if (owner != null) {
            owner.disown(hooks);
            owner = null;
        }
    }

    final void checkPassive() {
        Pump<?> present = pump;
        if (present != null && present.isReading()) {
            throw new IllegalStateException(this + " is delivering its data as messages. Call stopDelivering first");
        }
    }

    final void stopPump() throws InterruptedException {
        Pump<?> present = pump;
        if (present != null) {
            present.stop();
        }
    }

    /** Has the dispatcher call {@link #onReady} while the channel is ready for the operation. */
    final void watch(int operation) {
        try {
            if ((Objects.requireNonNull(key).interestOpsOr(operation) & operation) == 0) {
                dispatcher.wake();
            }
        } catch (CancelledKeyException closed) {
            // Its closer signals the lanes.
        }
    }

    final void unwatch(int operations) {
        try {
            Objects.requireNonNull(key).interestOpsAnd(~operations);
        } catch (CancelledKeyException closed) {
            // It has no interests left.
        }
    }

    /** Signals the lanes that were waiting, once. */
    void onReady(int operations, ByteBuffer scratch) {
        unwatch(operations);
        if ((operations & INPUTS) != 0) {
            input.signal();
        }
        if ((operations & ~INPUTS) != 0) {
            output.signal();
        }
    }

    /** Whether it has been closed at this end, for whatever reason. */
    public final boolean isClosed() {
        return closing != null;
    }

    /** Closes it, unless it is closed. Every call that waits on it throws {@link SocketException}. */
    @Override
    public void close() {
        shut(new Closing("close() was called", null, true));
    }

    /** For a close that the owner did not ask for. */
    final void abort(String reason, @Nullable Throwable cause) {
        shut(new Closing(reason, cause, false));
    }

    private void shut(Closing why) {
        if (tryBeginClosing(why)) {
            finishClosing();
        }
    }

    private boolean tryBeginClosing(Closing why) {
        synchronized (hooks) {
            if (closing != null) {
                return false;
            }
            closing = why;
            disown();
            try {
                channel.close(); // under the lock, so that a second closer returns to a channel that is closed
            } catch (IOException e) {
                Log.IO.warn("Closing " + this + " failed", e);
            }
            return true;
        }
    }

    private void finishClosing() {
        dispatcher.wake();
        input.signal();
        output.signal();
    }

    /** Follows the close of a socket that has a port of its own, unless the caller may not wait. */
    final void awaitFreePort() {
        try {
            if (!Task.current().isKilled()) {
                dispatcher.awaitClosedSockets();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether it was closed by {@link #close} or by its owner's end, so that nobody needs telling. */
    final boolean wasClosedAtWill() {
        Closing why = closing;
        return why != null && why.wanted;
    }

    final SocketException closedError(String action) {
        Closing why = Objects.requireNonNull(closing);
        SocketException closed = new SocketException(action + " failed: the socket is closed, since " + why.reason);
        closed.initCause(why.cause);
        return closed;
    }

    /** Keeps the calls of the dispatcher and the owner out of the public interface. */
    private final class Hooks implements Selectable, SocketOwner.Owned {
        @Override
        public void onReady(int operations, ByteBuffer scratch) {
            Endpoint.this.onReady(operations, scratch);
        }

        @Override
        public void abort(String reason, @Nullable Throwable cause) {
            Endpoint.this.abort(reason, cause);
        }

        @Override
        public void onEndOf(SocketOwner ended) {
            synchronized (this) {
                if (owner != ended || !tryBeginClosing(ownerEnded(ended))) {
                    return;
                }
            }
            finishClosing();
        }
    }
}
