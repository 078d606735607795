package dev.weft.testkit.net;

import dev.weft.remote.transport.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One end of a connection, with the packets that are on their way from it. They arrive in order, as under TCP. */
final class End implements Wire {
    private static final int UNSENT_BYTES = 128 << 10;

    private record Packet(long due, Runnable arrival) {}

    final Port port;

    private final Fabric fabric;
    private final Queue<Packet> underWay = new ArrayDeque<>();
    private final ByteArrayOutputStream unflushed = new ByteArrayOutputStream();
    private @Nullable End other;
    private @Nullable Listener listener;
    private long unread;
    private boolean closed;

    private End(Port port) {
        this.port = port;
        fabric = port.fabric;
    }

    static void connect(Port from, Port to, Listener listener) {
        End dialler = new End(from);
        End acceptor = new End(to);
        dialler.other = acceptor;
        acceptor.other = dialler;
        dialler.listener = listener;
        from.fabric.ends.add(dialler);
        from.fabric.ends.add(acceptor);
        dialler.send(acceptor::accept);
    }

    private void accept() {
        listener = closed ? null : port.accept();
        if (listener == null) {
            closed = true;
            send(() -> other().shut(new ConnectException("Connection refused: " + port.address)));
        } else {
            send(other()::open);
            open();
        }
    }

    private void open() {
        if (!closed && listener != null) {
            listener.onOpen(this);
        }
    }

    @Override
    public void write(byte[] bytes) {
        unflushed.writeBytes(bytes);
    }

    @Override
    public void flush() {
        byte[] bytes = unflushed.toByteArray();
        unflushed.reset();
        if (!closed && bytes.length > 0) {
            unread += bytes.length;
            send(() -> arrive(bytes));
        }
    }

    private void arrive(byte[] bytes) {
        boolean wasWritable = isWritable();
        unread -= bytes.length;
        if (!wasWritable && isWritable()) {
            port.execute(Objects.requireNonNull(listener)::onWritable);
        }
        Listener reader = other().listener;
        if (!other().closed && reader != null) {
            reader.onBytes(ByteBuffer.wrap(bytes));
        }
    }

    @Override
    public boolean isWritable() {
        return !closed && unread < UNSENT_BYTES;
    }

    @Override
    public void close() {
        flush();
        hangUp(null);
    }

    /** Its machine has crashed. */
    void abort() {
        underWay.clear();
        hangUp(new SocketException("Connection reset"));
    }

    private void hangUp(@Nullable IOException cause) {
        if (!closed) {
            shut(cause);
            send(() -> other().shut(cause));
        }
    }

    void reset() {
        underWay.clear();
        shut(new SocketException("Connection reset"));
    }

    private void shut(@Nullable IOException cause) {
        Listener told = listener;
        if (!closed && told != null) {
            port.execute(() -> told.onClosed(cause));
        }
        closed = true;
        if (other().closed) {
            fabric.ends.remove(this);
            fabric.ends.remove(other);
        }
    }

    private void send(Runnable arrival) {
        long delay = fabric.nextDelay();
        Packet packet = new Packet(fabric.run.engine().nanoTime() + delay, arrival);
        underWay.add(packet);
        if (delay > 0) {
            fabric.run.at(packet.due, this::pump);
        }
        pump();
    }

    /** Hands the packets that are due to the other end's loop. */
    void pump() {
        while (!underWay.isEmpty()
                && underWay.element().due <= fabric.run.engine().nanoTime()
                && !fabric.separates(port, other().port)) {
            other().port.execute(underWay.remove().arrival);
        }
    }

    private End other() {
        return Objects.requireNonNull(other);
    }

    @Override
    public String toString() {
        return other().port.address.toString();
    }
}
