package dev.weft.cluster.chaos;

import dev.weft.cluster.chaos.Event.Access;
import dev.weft.cluster.chaos.Event.Answered;
import dev.weft.cluster.chaos.Event.Failed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The server in the test's JVM. It serves the store, keeps the history, and knows the latest of each node. */
final class Recorder implements AutoCloseable {
    private record Route(int node, int key) {}

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> readers = new CopyOnWriteArrayList<>();
    private final List<Event> history = new ArrayList<>();
    private final Store store = new Store(this::add);
    private final Map<Integer, Status> statuses = new ConcurrentHashMap<>();
    private final Map<Route, Answered> answers = new ConcurrentHashMap<>();
    private final Map<Integer, Failed> failures = new ConcurrentHashMap<>();

    Recorder() throws IOException {
        Future<?> unused = threads.submit(() -> {
            while (true) {
                Socket socket = listener.accept();
                readers.add(threads.submit(() -> serve(socket)));
            }
        });
    }

    private boolean serve(Socket socket) throws IOException {
        try (socket) {
            Line line = new Line(socket);
            line.readAll(record -> {
                if (record instanceof Access access) {
                    line.write(store.serve(access));
                } else if (record instanceof Status status) {
                    statuses.put(status.node(), status);
                } else {
                    add((Event) record);
                }
            });
        }
        return true;
    }

    int port() {
        return listener.getLocalPort();
    }

    synchronized void add(Event event) {
        history.add(event);
        if (event instanceof Answered answered) {
            answers.put(new Route(answered.stamp().node(), answered.stamp().key()), answered);
        } else if (event instanceof Failed failed) {
            failures.put(failed.stamp().node(), failed);
        }
    }

    Optional<Status> status(int node, long since) {
        return Optional.ofNullable(statuses.get(node)).filter(status -> status.at() > since);
    }

    /** The latest answer that a node has from a key, if it asked after a time. */
    Optional<Answered> answer(int node, int key, long since) {
        return Optional.ofNullable(answers.get(new Route(node, key)))
                .filter(answered -> answered.span().from() > since);
    }

    boolean hasFailedAsk(int node, long since) {
        return failures.containsKey(node) && failures.get(node).at() > since;
    }

    /** For when the nodes have ended. Waits for the last that they wrote. */
    List<Event> history() throws InterruptedException, ExecutionException {
        for (Future<?> reader : readers) {
            reader.get();
        }
        synchronized (this) {
            return List.copyOf(history);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }
}
