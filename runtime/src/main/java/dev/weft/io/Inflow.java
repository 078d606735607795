package dev.weft.io;

import dev.weft.io.internal.IoDispatcher;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/**
 * The input of a connection. The dispatcher reads whenever there is data, so a read costs no change of interest and no
 * system call that finds nothing. It pauses when a chunk waits, or the item that a reader lacks could be whole; then TCP
 * pushes back. Guarded by this object's lock.
 */
final class Inflow {
    private final TcpSocket socket;
    private final Stash stash = new Stash();
    private int enough = IoDispatcher.CHUNK;
    private boolean paused;
    private boolean ended;
    private @Nullable IOException failure;

    Inflow(TcpSocket socket) {
        this.socket = socket;
    }

    /** For the dispatcher. */
    void fill(ByteBuffer scratch) {
        try {
            if (socket.channel.read(scratch.clear()) < 0) {
                end(null);
            } else {
                add(scratch.flip());
            }
        } catch (IOException e) {
            end(e);
        }
        socket.input.signal();
    }

    private synchronized void add(ByteBuffer bytes) {
        stash.add(bytes);
        if (stash.size() >= enough) {
            paused = true;
            socket.unwatch(SelectionKey.OP_READ);
        }
    }

    private synchronized void end(@Nullable IOException cause) {
        ended = true;
        failure = cause;
        socket.unwatch(SelectionKey.OP_READ);
    }

    <T> @Nullable T read(Framing<T> framing, long nanos) throws IOException, InterruptedException {
        return new Read<>(framing).perform(nanos).item;
    }

    /** Null if the item is not whole yet. What came before a failure is read first. */
    private synchronized <T> @Nullable Taken<T> take(Framing<T> framing) throws IOException {
        T item = stash.finishSkipping() ? framing.cut(stash) : null;
        enough = item == null ? Math.max(IoDispatcher.CHUNK, framing.mostBytes()) : IoDispatcher.CHUNK;
        if (paused && (item == null || stash.size() <= enough / 2)) {
            paused = false;
            socket.watch(SelectionKey.OP_READ);
        }
        if (item != null || !ended) {
            return item == null ? null : new Taken<>(item);
        }
        if (failure != null) {
            throw failure;
        }
        int left = stash.size();
        if (left > 0) {
            stash.skip(left);
            throw new EOFException("the input ended in the middle of " + framing + ", after " + left + " bytes");
        }
        return new Taken<>(null);
    }

    /** An item, or none at the end of the input. */
    private record Taken<T>(@Nullable T item) {}

    private final class Read<T> extends Operation<Taken<T>> {
        private final Framing<T> framing;

        Read(Framing<T> framing) {
            super(socket, socket.input);
            this.framing = framing;
        }

        @Override
        @Nullable
        Taken<T> attempt() throws IOException {
            return take(framing);
        }

        @Override
        String describe() {
            return "Reading from " + Failures.text(socket.remoteAddress());
        }
    }
}
