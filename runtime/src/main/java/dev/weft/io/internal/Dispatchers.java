package dev.weft.io.internal;

import dev.weft.actor.Statistics;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The I/O dispatchers of a system, which take new sockets in turn. One that has failed is replaced at its next turn. */
public final class Dispatchers {
    private final String system;
    private final Scheduler scheduler;
    private final int count;
    private final Supplier<? extends IdleStrategy> strategies;
    private final List<IoDispatcher> started = new ArrayList<>();
    private int next;
    private boolean closed;

    public Dispatchers(String system, Scheduler scheduler, int count, Supplier<? extends IdleStrategy> strategies) {
        this.system = system;
        this.scheduler = scheduler;
        this.count = count;
        this.strategies = strategies;
    }

    /**
     * The dispatcher for a new socket.
     *
     * @throws IllegalStateException if the system is closed
     */
    public synchronized IoDispatcher next() throws IOException {
        Task.current().engine().note(Deed.ESCAPE, "a real socket", null);
        if (closed) {
            throw new IllegalStateException(system + " is closed, so it opens no more sockets");
        }
        if (next == started.size()) {
            started.add(start(new AtomicLong()));
        } else if (started.get(next).hasEnded()) {
            started.set(next, start(started.get(next).events));
        }
        IoDispatcher chosen = started.get(next);
        next = (next + 1) % count;
        return chosen;
    }

    private IoDispatcher start(AtomicLong events) throws IOException {
        return IoDispatcher.start(system, scheduler, strategies.get(), events);
    }

    /** Waits until every socket that has been closed has given up its port. */
    public void awaitClosedSockets() throws InterruptedException {
        for (IoDispatcher dispatcher : snapshot()) {
            dispatcher.awaitClosedSockets();
        }
    }

    public List<Statistics.OfIo> statistics() {
        List<IoDispatcher> all = snapshot();
        return IntStream.range(0, all.size())
                .mapToObj(index -> all.get(index).statistics(index))
                .toList();
    }

    private synchronized List<IoDispatcher> snapshot() {
        return List.copyOf(started);
    }

    public void close() {
        synchronized (this) {
            closed = true;
        }
        for (IoDispatcher dispatcher : snapshot()) {
            try {
                dispatcher.close();
            } catch (IllegalStateException stuck) {
                Log.IO.warn("An I/O dispatcher of " + system + " did not end", stuck);
            }
        }
    }
}
