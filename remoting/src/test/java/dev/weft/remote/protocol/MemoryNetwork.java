package dev.weft.remote.protocol;

import dev.weft.remote.NodeAddress;
import dev.weft.remote.transport.Transport;
import dev.weft.remote.transport.Wire;
import java.net.ConnectException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A network with no sockets, and one thread as the loop of all its nodes. */
final class MemoryNetwork implements AutoCloseable {
    private static final String LOOP = "network in memory";

    /** What the ends that have dialled have written, a frame each. */
    final Queue<byte[]> fromDiallers = new ConcurrentLinkedQueue<>();

    private final ExecutorService loop = Executors.newSingleThreadExecutor(body -> new Thread(body, LOOP));
    private final Map<NodeAddress, Transport.Owner> listening = new ConcurrentHashMap<>();
    private volatile Throwable failure;

    Transport transportAt(NodeAddress address) {
        return new Port(address);
    }

    /** Connects the test itself, which hears nothing. */
    End connect(NodeAddress address) {
        End ours = new End(false);
        run(() -> join(ours, address));
        return ours;
    }

    /** Waits for the loop, and throws what has escaped a node there. */
    void sync() throws Exception {
        loop.submit(() -> {}).get(20, TimeUnit.SECONDS);
        if (failure != null) {
            throw new AssertionError("It would have ended a node's loop", failure);
        }
    }

    private void run(Runnable task) {
        loop.execute(() -> {
            try {
                task.run();
            } catch (Throwable escaped) {
                failure = escaped;
            }
        });
    }

    private void join(End dialler, NodeAddress address) {
        End acceptor = new End(false);
        acceptor.listener = listening.get(address).onAccepted();
        acceptor.other = dialler;
        dialler.other = acceptor;
        acceptor.listener.onOpen(acceptor);
    }

    @Override
    public void close() throws Exception {
        sync();
        loop.shutdown();
    }

    final class End implements Wire {
        volatile boolean closed;

        private final boolean recorded;
        private Listener listener;
        private End other;

        private End(boolean recorded) {
            this.recorded = recorded;
        }

        @Override
        public void write(byte[] bytes) {
            if (recorded) {
                fromDiallers.add(bytes);
            }
            run(() -> {
                if (other.listener != null && !other.closed) {
                    other.listener.onBytes(ByteBuffer.wrap(bytes));
                }
            });
        }

        @Override
        public void flush() {}

        @Override
        public boolean isWritable() {
            return true;
        }

        @Override
        public void close() {
            run(() -> {
                shut();
                other.shut();
            });
        }

        private void shut() {
            if (!closed && listener != null) {
                listener.onClosed(null);
            }
            closed = true;
        }
    }

    private final class Port implements Transport {
        private final NodeAddress address;
        private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
        private Owner owner;

        Port(NodeAddress address) {
            this.address = address;
        }

        @Override
        public int bind() {
            return address.port();
        }

        @Override
        public void start(Owner given) {
            owner = given;
            listening.put(address, given);
        }

        @Override
        public void dial(NodeAddress to, Wire.Listener listener) {
            if (!listening.containsKey(to)) {
                execute(() -> listener.onClosed(new ConnectException("refused")));
                return;
            }
            End ours = new End(true);
            ours.listener = listener;
            join(ours, to);
            listener.onOpen(ours);
        }

        @Override
        public void execute(Runnable task) {
            if (!ended.isDone()) {
                run(task);
            }
        }

        @Override
        public void stopListening() {
            listening.remove(address);
        }

        @Override
        public boolean isCalledOnLoop() {
            return Thread.currentThread().getName().equals(LOOP);
        }

        @Override
        public void end() {
            execute(() -> {
                owner.onEnd();
                ended.complete(true);
            });
        }

        @Override
        public void awaitEnd() {
            ended.join();
        }
    }
}
