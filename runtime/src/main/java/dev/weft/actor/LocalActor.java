package dev.weft.actor;

import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Waits for an actor of this JVM by its ref. For a supervised actor the wait lasts until no restart is pending. Any
 * other ref is refused with {@link IllegalArgumentException}, and an actor that would wait for itself gets
 * {@link IllegalStateException}.
 */
public final class LocalActor {
    private LocalActor() {}

    /**
     * Waits until the actor is down, and gives what its {@code doRun} returned: null if a stop cut that short.
     *
     * @throws ExecutionException if it failed or was killed
     */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // a ref has no result type
    public static <V extends @Nullable Object> V get(ActorRef<?> ref) throws InterruptedException, ExecutionException {
        return (V) LocalRef.of(ref).awaitDown(Task.NEVER).result();
    }

    /** As {@link #get(ActorRef)}, with a timeout. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public static <V extends @Nullable Object> V get(ActorRef<?> ref, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        Incarnation<?> last = LocalRef.of(ref).awaitDown(Task.current().deadlineIn(unit.toNanos(timeout)));
        if (last == null) {
            throw new TimeoutException(ref + " did not end within " + unit.toMillis(timeout) + " ms");
        }
        return (V) last.result();
    }

    /** As {@link #get(ActorRef, long, TimeUnit)}. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <V extends @Nullable Object> V get(ActorRef<?> ref, Duration timeout)
            throws InterruptedException, ExecutionException, TimeoutException {
        return LocalActor.<V>get(ref, TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }

    /** As {@link #get(ActorRef)}, without the result. */
    public static void join(ActorRef<?> ref) throws InterruptedException, ExecutionException {
        LocalActor.<@Nullable Object>get(ref);
    }

    /** As {@link #get(ActorRef, long, TimeUnit)}, without the result. */
    public static void join(ActorRef<?> ref, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        LocalActor.<@Nullable Object>get(ref, timeout, unit);
    }

    /** As {@link #get(ActorRef, Duration)}, without the result. */
    public static void join(ActorRef<?> ref, Duration timeout)
            throws InterruptedException, ExecutionException, TimeoutException {
        LocalActor.<@Nullable Object>get(ref, timeout);
    }
}
