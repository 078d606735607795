package dev.weft.actor;

import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Closes a system that is not simulated. It has a thread outside the scheduler, which can therefore close that too, and
 * which until then is what keeps the JVM alive.
 */
final class ThreadCloser extends Closer {
    private final boolean ownsScheduler;
    private final boolean closesOnShutdown;
    private final Thread thread;
    private final CompletableFuture<Boolean> launched = new CompletableFuture<>();
    private volatile @Nullable Thread shutdownHook;

    ThreadCloser(LocalSystem system, ActorSystem.Builder settings) {
        super(system, settings);
        ownsScheduler = settings.scheduler == null;
        closesOnShutdown = settings.closeOnShutdown;
        thread = new Thread(this::run, "weft-" + settings.name + "-system");
        thread.setDaemon(false);
    }

    @Override
    void holdJvm() {
        if (closesOnShutdown) {
            Thread hook = new Thread(system::close, "weft-" + system.name() + "-shutdown");
            Runtime.getRuntime().addShutdownHook(hook);
            shutdownHook = hook;
        }
        startThread();
    }

    @Override
    void begin() {
        refuseNewcomers();
        launched.complete(true);
        startThread(); // the default system has none until now
    }

    private synchronized void startThread() {
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
    }

    @Override
    boolean waitsFor(Task caller) {
        return super.waitsFor(caller)
                || Thread.currentThread() == thread
                || (ownsScheduler && caller.engine() == system.engine);
    }

    @Override
    boolean awaitFinish() throws InterruptedException {
        super.awaitFinish();
        thread.join();
        return true;
    }

    private void run() {
        launched.join();
        try {
            if (!endActorsOnSystemsClock()) {
                endActors();
            }
            endServices();
            if (ownsScheduler) {
                system.engine.close();
            }
            unhook();
        } finally {
            finished.open();
        }
    }

    /** On a thread, since every carrier may be stuck. False if there is none, or a shared scheduler closes meanwhile. */
    private boolean endActorsOnSystemsClock() {
        CompletableFuture<Boolean> finishedAll = new CompletableFuture<>();
        try {
            system.engine.execute(Task.Mode.THREAD, () -> {
                try {
                    endActors();
                    finishedAll.complete(true);
                } catch (KilledError schedulerClosed) {
                    // The closer's own thread takes over.
                } finally {
                    finishedAll.complete(false);
                }
            });
        } catch (OutOfMemoryError noThread) {
            return false;
        }
        return finishedAll.join();
    }

    private void unhook() {
        Thread hook = shutdownHook;
        try {
            if (hook != null) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and ends with this thread.
        }
    }
}
