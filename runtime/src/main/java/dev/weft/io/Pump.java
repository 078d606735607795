package dev.weft.io;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.SocketOwner;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The active mode: a fiber that reads a socket for its owner. */
final class Pump<T> extends Task {
    interface Source<T> {
        @Suspendable
        @Nullable
        T read() throws IOException, InterruptedException;
    }

    private final Endpoint socket;
    private final SocketOwner owner;
    private final Source<T> source;
    private final Function<Received<T>, ?> toMessage;
    private final Latch ended = new Latch("the end of a socket's deliveries");

    /** Cleared before the last message, whose receiver may at once use the socket in another way. */
    private volatile boolean reading = true;

    private volatile boolean stopping;
    private boolean mapperFailed;

    private Pump(Endpoint socket, SocketOwner owner, Source<T> source, Function<Received<T>, ?> toMessage) {
        this.socket = socket;
        this.owner = owner;
        this.source = source;
        this.toMessage = Objects.requireNonNull(toMessage, "toMessage");
    }

    static <T> void start(Endpoint socket, SocketOwner owner, Source<T> source, Function<Received<T>, ?> toMessage) {
        Pump<T> pump = new Pump<>(socket, owner, source, toMessage);
        pump.enlist((Engine) ((ActorSystem) socket.system).scheduler());
        try {
            socket.giveTo(owner, pump);
            pump.start(Mode.FIBER);
        } catch (RuntimeException | Error refused) {
            pump.delist();
            pump.markEnded();
            throw refused;
        }
    }

    @Override
    @Suspendable
    protected void body() {
        try {
            while (reading && !stopping) {
                forwardOne();
            }
        } catch (InterruptedException | KilledError stopped) {
            // What had been read is in the mailbox.
        } finally {
            markEnded();
        }
    }

    private void markEnded() {
        reading = false;
        ended.open();
    }

    private void forwardOne() throws InterruptedException {
        try {
            T item = source.read();
            deliver(new Received<>(item, null), item != null);
        } catch (IOException failure) {
            if (socket.wasClosedAtWill()) {
                reading = false;
            } else {
                deliver(new Received<>(null, failure), failure instanceof ProtocolException);
            }
        }
    }

    private void deliver(Received<T> outcome, boolean more) throws InterruptedException {
        Object message;
        try {
            message = Objects.requireNonNull(toMessage.apply(outcome), "the function gave null");
        } catch (RuntimeException | Error thrown) {
            checkKilled();
            giveUp(thrown);
            return;
        }
        reading = more;
        owner.deliver(message);
    }

    /** The next read fails, and that is the owner's last message. If it cannot be made either, the owner is killed. */
    private void giveUp(Throwable thrown) {
        if (mapperFailed) {
            Log.IO.warn(owner + " is killed, since it cannot be told that " + socket + " is closed", thrown);
            reading = false;
            owner.kill();
        } else {
            mapperFailed = true;
            Log.IO.warn(socket + " is closed, since making a message for " + owner + " failed", thrown);
            socket.abort("making a message of its data failed with " + thrown, thrown);
        }
    }

    void stop() throws InterruptedException {
        stopping = true;
        if (Task.current() != this) {
            interrupt();
            ended.await();
        }
    }

    boolean isReading() {
        return reading;
    }

    @Override
    public String name() {
        return "the reader of " + socket;
    }
}
