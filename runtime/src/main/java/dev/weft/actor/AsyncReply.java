package dev.weft.actor;

import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The slot of an {@code askAsync}. The future is completed in a fiber of its own, since its dependent stages are the
 * asker's code, and must not hold up the replier or the timers.
 */
final class AsyncReply<R extends @Nullable Object> extends Reply<R> {
    private final CompletableFuture<R> future = new CompletableFuture<>();

    /** The asker's, for the dependent stages. */
    private final @Nullable Object[] context;

    private volatile Scheduler.@Nullable Timer timer;

    /** Touched by the asker alone. Until it is set the future has no dependents. */
    private boolean handedOut;

    AsyncReply(Ref<?> target, Task asker) {
        super(target, asker);
        context = target.system.propagators.capture();
    }

    CompletableFuture<R> ask(Object message, long timeoutNanos) {
        Engine engine = target.system.engine;
        timer = engine.startTimer(engine.deadlineIn(timeoutNanos), () -> giveUp(AskException.Reason.TIMEOUT, null));
        try {
            target.postRequest(new Request(message, this, target.stamp()));
        } catch (RuntimeException unsendable) {
            abandon();
            throw unsendable;
        }
        handedOut = true;
        return future;
    }

    @Override
    void tellAsker() {
        Scheduler.Timer started = timer;
        if (started != null) {
            started.cancel();
        }
        if (Task.current() == asker && !handedOut) {
            complete();
        } else {
            target.system.engine.execute(Task.Mode.FIBER, this::completeInContext);
        }
    }

    /** The stages are reached through the JDK, so this never leaves its thread. */
    private void completeInContext() {
        Propagators propagators = target.system.propagators;
        @Nullable Object[] before = propagators.swap(context);
        try {
            complete();
        } finally {
            propagators.restore(before);
        }
    }

    private void complete() {
        try {
            R reply = result();
            if (!future.complete(reply)) {
                reportLate(reply);
            }
        } catch (AskException noReply) {
            future.completeExceptionally(noReply);
        }
    }

    @Override
    public boolean isExpired() {
        return isReady() || future.isDone();
    }
}
