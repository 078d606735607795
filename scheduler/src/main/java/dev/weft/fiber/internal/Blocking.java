package dev.weft.fiber.internal;

import dev.weft.fiber.spi.Continuation;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Calls that need a thread to themselves. */
public final class Blocking {
    private Blocking() {}

    /** Makes the call on the present thread, which the caller does not leave until it returns. */
    public static <T extends @Nullable Object> T here(Callable<T> call) throws Exception {
        Task self = Task.current();
        self.checkKilled();
        Extras extras = self.extras();
        extras.chosenPins++;
        try {
            return Continuation.callPinned(call);
        } catch (Exception thrown) {
            self.checkKilled(); // the kill's interrupt must not pass for an ordinary failure
            throw thrown;
        } finally {
            extras.chosenPins--;
        }
    }

    /** The caller's pool for blocking calls; or its own thread if that is in one, where queueing could deadlock. */
    public static Executor poolOfCaller() {
        return Thread.currentThread() instanceof Threads.Service service && service.mayBlock
                ? Runnable::run
                : Task.current().engine().blockingPool();
    }

    /** Makes the call on the executor, and waits for it. */
    public static <T extends @Nullable Object> T on(Executor executor, Callable<T> call) throws Exception {
        Headroom.forOperation();
        Task self = Task.current();
        self.checkInterrupt();
        MountHook hook = self.extras().hook;
        Latch done = new Latch("a blocking call");
        FutureTask<T> future = new FutureTask<>(hook == null ? call : hook.lendTo(call)) {
            @Override
            protected void done() {
                done.open();
            }
        };
        executor.execute(future);
        try {
            done.await();
            return future.get();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof Exception exception ? exception : failed;
        } finally {
            future.cancel(true);
        }
    }
}
