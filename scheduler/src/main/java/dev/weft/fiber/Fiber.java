package dev.weft.fiber;

import dev.weft.fiber.internal.Blocking;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Headroom;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Blocking code that holds no thread while it waits. A body that the weaver has not seen runs on a thread instead, with
 * the same results. Fibers do not keep the JVM alive. Safe to share between threads.
 *
 * <p>What the body throws goes to whoever joins the fiber, and is logged if nobody is waiting for it at that moment.
 *
 * @param <V> the type of the result
 */
public final class Fiber<V extends @Nullable Object> implements Strand {
    private final FiberTask<V> task;

    private Fiber(@Nullable String name, Callable<? extends V> body) {
        task = new FiberTask<>(this, name, body);
    }

    /**
     * Starts a fiber on the caller's scheduler, or on the default one if the caller is a plain thread. It does not
     * wait.
     *
     * @throws IllegalStateException if that scheduler is closed
     */
    public static <V extends @Nullable Object> Fiber<V> start(Callable<? extends V> body) {
        return start(Task.current().engine(), null, body, body.getClass());
    }

    /** As {@link #start(Callable)}, for a body with no result. */
    public static Fiber<@Nullable Void> start(Runnable body) {
        return start(Task.current().engine(), null, withoutResult(body), body.getClass());
    }

    /**
     * Starts a named fiber on the given scheduler.
     *
     * @throws IllegalStateException if the scheduler is closed
     */
    public static <V extends @Nullable Object> Fiber<V> start(
            Scheduler scheduler, String name, Callable<? extends V> body) {
        return start((Engine) scheduler, Objects.requireNonNull(name, "name"), body, body.getClass());
    }

    /** As {@link #start(Scheduler, String, Callable)}, for a body with no result. */
    public static Fiber<@Nullable Void> start(Scheduler scheduler, String name, Runnable body) {
        return start((Engine) scheduler, Objects.requireNonNull(name, "name"), withoutResult(body), body.getClass());
    }

    private static <V extends @Nullable Object> Fiber<V> start(
            Engine engine, @Nullable String name, Callable<? extends V> body, Class<?> usersCode) {
        Headroom.forOperation();
        Fiber<V> fiber = new Fiber<>(name, body);
        fiber.task.launch(engine, usersCode);
        return fiber;
    }

    private static Callable<@Nullable Void> withoutResult(Runnable body) {
        return new Callable<>() {
            @Override
            @Suspendable
            public @Nullable Void call() {
                body.run();
                return null;
            }
        };
    }

    /** The same as {@link Strand#sleep(long)}. */
    public static void sleep(long millis) throws InterruptedException {
        Strand.sleep(millis);
    }

    /** Waits for a stage without holding a carrier. Returns and throws as {@link CompletableFuture#get()} does. */
    @SuppressWarnings("FutureReturnValueIgnored") // the dependent stage cannot fail
    public static <T extends @Nullable Object> T await(CompletionStage<T> stage)
            throws InterruptedException, ExecutionException {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        Latch done = new Latch("a CompletionStage");
        stage.whenComplete((value, failure) -> {
            if (failure == null) {
                outcome.complete(value);
            } else {
                outcome.completeExceptionally(failure);
            }
            done.open();
        });
        done.await();
        return outcome.get();
    }

    /**
     * Runs a call that blocks its thread, such as JDBC, on the scheduler's blocking pool, and waits for it without
     * holding a carrier. Interrupting the caller interrupts the call. The call sees a copy of the caller's
     * {@link FiberLocal}s, but is otherwise a strand of its own, and no actor.
     *
     * @throws Exception whatever the call throws
     */
    public static <T extends @Nullable Object> T blocking(Callable<T> call) throws Exception {
        return blocking(call, Blocking.poolOfCaller());
    }

    /** As {@link #blocking(Callable)}, but on the given executor. */
    public static <T extends @Nullable Object> T blocking(Callable<T> call, Executor executor) throws Exception {
        return Blocking.on(executor, FiberLocal.inheritedBy(call));
    }

    /**
     * Runs a call that needs to stay on one thread, because it uses a {@code ThreadLocal} across a wait, for example.
     * Its waits block the carrier, which is replaced meanwhile, and are not reported or counted as pins.
     *
     * @throws Exception whatever the call throws
     */
    public static <T extends @Nullable Object> T pinned(Callable<T> call) throws Exception {
        return Blocking.here(call);
    }

    /**
     * Waits for the end of this fiber and gives its result.
     *
     * @throws ExecutionException with what the body threw
     */
    public V get() throws InterruptedException, ExecutionException {
        task.ended.await();
        return task.result();
    }

    /**
     * As {@link #get()}, with a timeout.
     *
     * @throws TimeoutException if it passes first; the fiber runs on
     */
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!task.ended.await(Task.current().deadlineIn(unit.toNanos(timeout)))) {
            throw new TimeoutException(task + " did not end within " + unit.toMillis(timeout) + " ms");
        }
        return task.result();
    }

    /** As {@link #get(long, TimeUnit)}. */
    public V get(Duration timeout) throws InterruptedException, ExecutionException, TimeoutException {
        return get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }

    /** As {@link #get()}, without the result. */
    public void join() throws InterruptedException, ExecutionException {
        get();
    }

    /** As {@link #get(long, TimeUnit)}, without the result. */
    public void join(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        get(timeout, unit);
    }

    /** As {@link #get(Duration)}, without the result. */
    public void join(Duration timeout) throws InterruptedException, ExecutionException, TimeoutException {
        get(timeout);
    }

    @Override
    public void unpark() {
        Headroom.forOperation();
        task.unpark();
    }

    @Override
    public void interrupt() {
        Headroom.forOperation();
        task.interrupt();
    }

    @Override
    public boolean isInterrupted() {
        return task.isInterrupted();
    }

    @Override
    public boolean isFiber() {
        return task.isFiber();
    }

    @Override
    public boolean isAlive() {
        return !task.ended.isReady();
    }

    @Override
    public String name() {
        return task.name();
    }

    @Override
    public String toString() {
        return task.toString();
    }
}
