package dev.weft.io.internal;

import dev.weft.actor.Statistics;
import dev.weft.agent.Agent;
import dev.weft.agent.AgentControl;
import dev.weft.agent.AgentRunner;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Latch;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The agent that owns a selector. It runs no user's code. Other strands register channels and change their interests
 * themselves, which a selector allows, and then {@link #wake} it so that the change takes effect.
 */
public final class IoDispatcher implements Agent {
    /** The most that is read from one socket in one cycle. */
    public static final int CHUNK = 64 * 1024;

    /** Events that are further apart are no load, and giving way would only delay them. */
    private static final long CLOSE_NANOS = 100_000;

    /** Has one writer at a time, and passes to a replacement. */
    final AtomicLong events;

    private final String system;
    private final Engine engine;
    private final Selector selector;
    private final boolean blocks;
    private final ByteBuffer scratch = ByteBuffer.allocateDirect(CHUNK);
    private final Consumer<SelectionKey> onReady = this::onReady;
    private @Nullable AgentRunner runner;
    private @Nullable AgentControl control;

    /** How many events there had been before this cycle. */
    private long eventsBefore;

    /** Whether this cycle's first event came close upon the last cycle, with fibers still waiting for a carrier. */
    private boolean aheadOfCarriers;

    private long lastCycleEnded;

    // Written under this object's lock.
    private volatile @Nullable Latch nextCycle;
    private volatile boolean ended;

    private IoDispatcher(String system, Engine engine, boolean blocks, AtomicLong events) throws IOException {
        this.engine = engine;
        this.events = events;
        this.system = system;
        this.blocks = blocks;
        // The JDK needs descriptors to prepare its first close, so that must not wait until they have run out.
        SocketChannel.open().close();
        selector = Selector.open();
    }

    static IoDispatcher start(String system, Scheduler scheduler, IdleStrategy idle, AtomicLong events)
            throws IOException {
        IoDispatcher dispatcher =
                new IoDispatcher(system, (Engine) scheduler, idle instanceof IdleStrategy.Wakeable, events);
        try {
            dispatcher.runner = AgentRunner.builder(dispatcher, dispatcher.blocks ? dispatcher.new InSelector() : idle)
                    .scheduler(scheduler)
                    .start();
            return dispatcher;
        } catch (RuntimeException | Error refused) {
            dispatcher.selector.close();
            throw refused;
        }
    }

    /** Registers a channel with no interests yet. */
    public synchronized SelectionKey register(SelectableChannel channel, Selectable socket) throws IOException {
        if (ended) {
            throw new SocketException("the I/O dispatcher of " + system + " has ended");
        }
        return channel.configureBlocking(false).register(selector, 0, socket);
    }

    public void wake() {
        if (blocks) {
            selector.wakeup();
        }
    }

    /** A registered channel keeps its descriptor, and so its port, until the next selection after its close. */
    public void awaitClosedSockets() throws InterruptedException {
        Latch cycle;
        synchronized (this) {
            cycle = nextCycle;
            if (ended) {
                return;
            } else if (cycle == null) {
                cycle = new Latch("the release of a port");
                nextCycle = cycle;
            }
        }
        wake();
        cycle.await();
    }

    private synchronized @Nullable Latch takeNextCycle() {
        Latch cycle = nextCycle;
        nextCycle = null;
        return cycle;
    }

    @Override
    public void onStart(AgentControl given) {
        control = given;
    }

    @Override
    public int doWork() {
        eventsBefore = events.getPlain();
        Latch awaited = nextCycle == null ? null : takeNextCycle();
        try {
            return blocks && awaited == null ? selector.select(onReady) : selector.selectNow(onReady);
        } catch (IOException | RuntimeException | Error brokenSelector) {
            Objects.requireNonNull(control).fail(brokenSelector);
            return 0;
        } finally {
            if (awaited != null) {
                awaited.open();
            }
        }
    }

    private void onReady(SelectionKey key) {
        Selectable socket = (Selectable) key.attachment();
        if (events.getPlain() == eventsBefore) {
            aheadOfCarriers = engine.hasBacklog() && engine.nanoTime() - lastCycleEnded < CLOSE_NANOS;
        }
        events.setOpaque(events.getPlain() + 1);
        try {
            socket.onReady(key.readyOps(), scratch);
        } catch (CancelledKeyException closedMeanwhile) {
            // Its closer has woken those who waited.
        } catch (RuntimeException | Error thrown) {
            socket.abort("serving it failed with " + thrown, thrown);
        }
    }

    @Override
    public void onClose() throws IOException {
        synchronized (this) {
            ended = true;
        }
        Throwable failure = Objects.requireNonNull(control).failure().orElse(null);
        String reason = failure == null ? system + " has closed" : "its I/O dispatcher failed with " + failure;
        try (selector) {
            for (SelectionKey key : List.copyOf(selector.keys())) {
                ((Selectable) key.attachment()).abort(reason, failure);
            }
        } finally {
            Latch awaited = takeNextCycle();
            if (awaited != null) {
                awaited.open();
            }
        }
    }

    /** Under the lock, so that the selector is open unless it has ended. */
    synchronized Statistics.OfIo statistics(int index) {
        long open = ended
                ? 0
                : selector.keys().stream().filter(SelectionKey::isValid).count();
        return new Statistics.OfIo(index, (int) open, events.get());
    }

    boolean hasEnded() {
        return ended;
    }

    void close() {
        Objects.requireNonNull(runner).close();
    }

    @Override
    public String roleName() {
        return "io";
    }

    /** The pause is the selection itself, which saves a system call in each cycle. */
    private final class InSelector implements IdleStrategy.Wakeable {
        @Override
        public void idle() {}

        /** Follows work. Ahead of the carriers it would be woken for each event, and take a processor from them each time. */
        @Override
        @SuppressWarnings("ThreadPriorityCheck")
        public void reset() {
            if (aheadOfCarriers) {
                Thread.yield();
            }
            lastCycleEnded = engine.nanoTime();
        }

        @Override
        public void wake() {
            selector.wakeup();
        }
    }
}
