package dev.weft.remote.transport;

import dev.weft.agent.Agent;
import dev.weft.agent.AgentControl;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Linger;
import dev.weft.fiber.internal.Spin;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.SelectStrategy;
import io.netty.channel.nio.NioIoHandler;
import java.nio.channels.spi.SelectorProvider;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * The agent that drives a Netty event loop. It keeps a queue of its own, since Netty runs tasks until none is left, and a
 * flush that follows a fast sender would then keep it from reading.
 */
final class LoopAgent implements Agent, Executor {
    @SuppressWarnings("UnnecessaryLambda") // it is known by its identity
    private static final Runnable END_OF_CYCLE = () -> {};

    /**
     * Netty's default polls in a way that never forgets the last wake-up, and renews it with two more system calls in each
     * poll. A selection forgets it, and does not block in a cycle that must not.
     */
    private static final SelectStrategy ALWAYS_SELECT = (poll, hasTasks) -> SelectStrategy.SELECT;

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Runnable onEnd;

    final ManualIoEventLoop loop =
            new ManualIoEventLoop(null, NioIoHandler.newFactory(SelectorProvider.provider(), () -> ALWAYS_SELECT)) {
                @Override
                protected boolean canBlock() {
                    return tasks.isEmpty();
                }
            };

    private volatile boolean ended;

    /** Whether it has the default strategy. Set before its start. */
    private boolean yields;

    /**
     * Waking a selector is a system call, which a loop that polls does not need. The loop sets this and then looks at the
     * tasks, and whoever adds one looks at this afterwards, so one of them sees the other.
     */
    private volatile boolean asleep;

    LoopAgent(Runnable onEnd) {
        this.onEnd = onEnd;
    }

    @Override
    public void execute(Runnable task) {
        if (!ended) {
            tasks.add(task);
            if (asleep) {
                loop.wakeup();
            }
            if (yields) {
                Linger.onFed(Linger.Fed.POLLER);
            }
        }
    }

    @Override
    public void onStart(AgentControl control) {
        loop.setOwningThread(Thread.currentThread());
    }

    @Override
    public int doWork() {
        int work = 0;
        if (!tasks.isEmpty()) {
            tasks.add(END_OF_CYCLE);
            for (Runnable task; (task = tasks.poll()) != null && task != END_OF_CYCLE; work++) {
                task.run();
            }
        }
        return work + loop.runNow();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void onClose() {
        ended = true;
        try {
            onEnd.run();
        } finally {
            tasks.clear();
            loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
            while (!loop.isTerminated()) {
                loop.runNow();
            }
        }
    }

    @Override
    public String roleName() {
        return "remote";
    }

    private int sleep() {
        asleep = true;
        try {
            return loop.run(0);
        } finally {
            asleep = false;
        }
    }

    /** Polls for a moment after work, and gives way meanwhile. Then sleeps in the selector, which alone hears a socket. */
    IdleStrategy inSelector() {
        yields = true;
        return new IdleStrategy.Wakeable() {
            private boolean polling;
            private long since;

            @Override
            public void idle() {
                if (!polling) {
                    polling = true;
                    since = System.nanoTime();
                }
                if (!Spin.tryGiveWay(since) && sleep() > 0) {
                    reset();
                }
            }

            /** Follows work. After a lull that was for one message, whose recipient may be waiting for this processor. */
            @Override
            public void reset() {
                if (polling) {
                    Spin.tryGiveWay(System.nanoTime());
                }
                polling = false;
            }

            @Override
            public void wake() {
                execute(() -> {});
            }
        };
    }
}
