package dev.weft.remote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between two nodes on loopback, and delays, stalls, cuts or refuses their connections. */
public final class Proxy implements AutoCloseable {
    final AtomicInteger dials = new AtomicInteger();

    public volatile boolean refusing;
    public volatile int delayMillis;

    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> inbound = ConcurrentHashMap.newKeySet();
    private final Set<Socket> outbound = ConcurrentHashMap.newKeySet();
    private final Set<Socket> keptOpen = ConcurrentHashMap.newKeySet();
    private volatile int target;
    private boolean stalled;

    public Proxy() throws IOException {
        this(InetAddress.getLoopbackAddress(), 0);
    }

    public Proxy(InetAddress loopback, int port) throws IOException {
        listener = new ServerSocket(port, 50, loopback);
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void forwardTo(int port) {
        target = port;
    }

    public synchronized void stall(boolean stall) {
        stalled = stall;
        notifyAll();
    }

    public void cut() {
        inbound.forEach(this::drop);
        outbound.forEach(this::drop);
    }

    /** Only the node that dialled hears of it. */
    void cutTheDiallersSide() {
        keptOpen.addAll(outbound);
        inbound.forEach(this::drop);
    }

    private void accept() {
        while (!listener.isClosed()) {
            Socket from = null;
            try {
                from = listener.accept();
                inbound.add(from);
                dials.incrementAndGet();
                if (refusing) {
                    throw new IOException("refused");
                }
                Socket to = new Socket(InetAddress.getLoopbackAddress(), target);
                outbound.add(to);
                forward(from, to);
                forward(to, from);
            } catch (IOException e) {
                if (from != null) {
                    drop(from);
                }
            }
        }
    }

    private void forward(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        threads.execute(() -> {
            try {
                copy(from, to);
                awaitFlow(); // a stall holds back the end too
            } catch (InterruptedException closed) {
                // Both are dropped.
            }
            drop(from);
            drop(to);
        });
    }

    private void copy(Socket from, Socket to) throws InterruptedException {
        byte[] bytes = new byte[16 << 10];
        try {
            for (int count; (count = from.getInputStream().read(bytes)) > 0; ) {
                awaitFlow();
                Thread.sleep(delayMillis);
                to.getOutputStream().write(bytes, 0, count);
            }
        } catch (IOException ended) {
            // As at the end of the stream.
        }
    }

    private synchronized void awaitFlow() throws InterruptedException {
        while (stalled) {
            wait();
        }
    }

    private void drop(Socket socket) {
        try {
            if (!keptOpen.contains(socket)) {
                socket.close();
                inbound.remove(socket);
                outbound.remove(socket);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        keptOpen.clear();
        cut();
        threads.shutdownNow();
    }
}
