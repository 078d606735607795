package dev.weft.io;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.SocketOwner;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The active mode: a fiber that reads a socket for its owner. It keeps at most a window of messages unreceived, which
 * bounds an unbounded mailbox too, and leaves half of a small one to other senders.
 */
final class Pump<T> extends Task implements Blocker {
    private static final int WIDEST_WINDOW = 32;

    interface Source<T> {
        @Suspendable
        @Nullable
        T read() throws IOException, InterruptedException;
    }

    private final Endpoint socket;
    private final SocketOwner owner;
    private final Source<T> source;
    private final Function<Received<T>, ?> toMessage;
    private final AtomicInteger unreceived = new AtomicInteger();
    private final Latch ended = new Latch("the end of a socket's deliveries");
    private final Receipt data = new Receipt(true);
    private volatile boolean stopping;

    /** A message was displaced, so those behind it would follow a gap. */
    private volatile boolean broken;

    private Pump(Endpoint socket, SocketOwner owner, Source<T> source, Function<Received<T>, ?> toMessage) {
        this.socket = socket;
        this.owner = owner;
        this.source = source;
        this.toMessage = Objects.requireNonNull(toMessage, "toMessage");
    }

    static <T> void start(Endpoint socket, ActorRef<?> actor, Source<T> source, Function<Received<T>, ?> toMessage) {
        Pump<T> pump = new Pump<>(socket, socket.system.ownerAt(actor), source, toMessage);
        pump.enlist((Engine) ((ActorSystem) socket.system).scheduler());
        try {
            socket.giveTo(pump.owner, pump);
            pump.start(Mode.FIBER);
        } catch (RuntimeException | Error refused) {
            pump.delist();
            pump.ended.open();
            throw refused;
        }
    }

    @Override
    @Suspendable
    protected void body() {
        try {
            boolean more = true;
            while (more && !stopping) {
                Waits.await(this, this, NEVER);
                more = forwardOne();
            }
        } catch (InterruptedException | KilledError stopped) {
            // No read was under way, so nothing is lost.
        } catch (RuntimeException | Error thrown) {
            Log.IO.warn(socket + " is closed, since making a message for " + owner + " failed", thrown);
            socket.abort("making a message of its data failed with " + thrown, thrown);
        } finally {
            ended.open();
        }
    }

    private boolean forwardOne() throws InterruptedException {
        T item;
        try {
            item = source.read();
        } catch (IOException failure) {
            if (!socket.wasClosedAtWill()) {
                deliver(
                        new Received<>(null, failure),
                        failure instanceof ProtocolException ? data : new Receipt(false));
            }
            return failure instanceof ProtocolException;
        }
        deliver(new Received<>(item, null), item != null ? data : new Receipt(false));
        return item != null;
    }

    private void deliver(Received<T> outcome, Receipt receipt) {
        Object message = toMessage.apply(outcome);
        unreceived.incrementAndGet();
        owner.deliver(message, receipt);
    }

    void stop() throws InterruptedException {
        stopping = true;
        if (Task.current() != this) {
            interrupt();
            ended.await();
        }
    }

    boolean hasEnded() {
        return ended.isReady();
    }

    private int window() {
        return Math.max(1, Math.min(WIDEST_WINDOW, owner.mailboxCapacity() / 2));
    }

    @Override
    public boolean isReady() {
        return unreceived.get() < window() || !socket.isOpen();
    }

    @Override
    public String describe() {
        return "room in the mailbox of " + owner;
    }

    @Override
    public String name() {
        return "the reader of " + socket;
    }

    private final class Receipt implements SocketOwner.Receipt {
        private final boolean followsData;

        Receipt(boolean followsData) {
            this.followsData = followsData;
        }

        @Override
        public boolean isWithdrawn() {
            return followsData && broken;
        }

        /** The pump is woken for half a window at a time. */
        @Override
        public void onReceived() {
            if (unreceived.decrementAndGet() <= window() / 2) {
                wake(Pump.this);
            }
        }

        @Override
        public void onLost() {
            if (socket instanceof TcpSocket && socket.isOpen()) {
                broken = true;
                socket.abort("some of its data was lost from the mailbox of " + owner, null);
            }
            onReceived();
        }
    }
}
