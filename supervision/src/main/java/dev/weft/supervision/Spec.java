package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Log;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The immutable description of a worker or a supervisor, as a child of a supervisor. Each setter gives a changed copy.
 * A value that is impossible by itself is refused at once with an {@link IllegalArgumentException}, and a combination
 * when the spec is given to a supervisor.
 *
 * @param <S> the kind of spec
 */
public abstract sealed class Spec<S extends Spec<S>> permits ChildSpec, SupervisorSpec, DynamicSpec {
    final Terms terms;

    Spec(Terms terms) {
        this.terms = terms;
    }

    abstract S withTerms(Terms changed);

    /** Makes the next actor for a node of this spec. */
    @Suspendable
    abstract @Nullable Actor<?, ?> makeActor(Node node);

    final S with(Terms.Change change) {
        return withTerms(terms.with(change));
    }

    /** Its name, which is unique among its siblings. */
    public final String name() {
        return terms.name;
    }

    /** The same under another name. */
    public final S named(String name) {
        String checked = Terms.checkedName(name);
        return with(copy -> copy.name = checked);
    }

    /** After which ends it is restarted. The default is {@link Restart#PERMANENT}. */
    public final S restart(Restart restart) {
        Objects.requireNonNull(restart, "restart");
        return with(copy -> copy.restart = restart);
    }

    /**
     * How long it may take to stop before it is killed. Zero kills it at once. The default is 5 seconds for a worker, and
     * no limit for a supervisor.
     */
    public final S shutdown(Duration timeout) {
        require(!timeout.isNegative(), "a shutdown time that is not negative, but got " + timeout);
        return with(copy -> copy.shutdown = timeout);
    }

    /** Makes its end count for its supervisor's {@link AutoShutdown}. It must be transient or temporary. */
    public final S significant() {
        return with(copy -> copy.significant = true);
    }

    /** Delays its restarts: by {@code min} at first, and twice as long after each further failure, up to {@code max}. */
    public final S backoff(Duration min, Duration max) {
        require(
                min.compareTo(Duration.ZERO) > 0 && min.compareTo(max) <= 0,
                "a minimum backoff above zero and not above the maximum, but got " + min + " and " + max);
        Backoff old = terms.backoff;
        return with(copy -> copy.backoff = new Backoff(nanos(min), nanos(max), old.jitter(), old.resetAfter()));
    }

    /** Varies each delay by up to this fraction, within the bounds of the backoff. The default is 0.2. */
    public final S jitter(double fraction) {
        require(fraction >= 0 && fraction <= 1, "a jitter from 0 to 1, but got " + fraction);
        Backoff old = terms.backoff;
        return with(copy -> copy.backoff = new Backoff(old.min(), old.max(), fraction, old.resetAfter()));
    }

    /** How long it must run for the delay to fall back to the minimum. The default is the maximum delay. */
    public final S resetBackoffAfter(Duration healthy) {
        require(!healthy.isNegative(), "a time to reset its backoff that is not negative, but got " + healthy);
        Backoff old = terms.backoff;
        return with(copy -> copy.backoff = new Backoff(old.min(), old.max(), old.jitter(), nanos(healthy)));
    }

    /**
     * Its restarts do not count against its supervisor's limit, and a first start that fails is tried again like any
     * other. It needs a {@link #backoff}.
     */
    public final S retryForever() {
        return with(copy -> copy.retryForever = true);
    }

    /** Runs its actor on this scheduler in place of the system's. A supervisor's children are not affected. */
    public final S scheduler(Scheduler scheduler) {
        Objects.requireNonNull(scheduler, "scheduler");
        return with(copy -> copy.scheduler = scheduler);
    }

    /**
     * Adds a listener for its events and those of all below it. The strand that an event happens on calls it, before the
     * tree goes on, so it should be quick, and may be called by several at once. What it throws is logged.
     */
    public final S onEvent(Consumer<SupervisionEvent> listener) {
        Objects.requireNonNull(listener, "listener");
        var listeners =
                Stream.concat(terms.listeners.stream(), Stream.of(listener)).toList();
        return with(copy -> copy.listeners = listeners);
    }

    final S withIntensity(int restarts, Duration period) {
        require(
                restarts >= 0 && period.compareTo(Duration.ZERO) > 0,
                "zero or more restarts and a positive period, but got " + restarts + " in " + period);
        return with(copy -> copy.intensity = new Intensity(restarts, period));
    }

    /** Refuses what is impossible under any supervisor. */
    void check() {
        require(
                !terms.significant || terms.restart != Restart.PERMANENT,
                "to be transient or temporary, since it is significant");
        require(!terms.retryForever || terms.backoff.isSet(), "a backoff, since it retries for ever");
        require(
                !terms.retryForever || terms.restart != Restart.TEMPORARY,
                "to be permanent or transient, since it retries for ever");
    }

    final void checkUnder(AutoShutdown autoShutdown) {
        require(
                !terms.significant || autoShutdown != AutoShutdown.NEVER,
                "a supervisor with an automatic shutdown, since it is significant");
    }

    final void require(boolean met, String need) {
        if (!met) {
            throw new IllegalArgumentException(this + " needs " + need);
        }
    }

    private static long nanos(Duration duration) {
        return TimeUnit.NANOSECONDS.convert(duration);
    }

    final String describe(String nameOrPath) {
        return (this instanceof ChildSpec<?> ? "child " : "supervisor ") + Log.quote(nameOrPath);
    }

    @Override
    public final String toString() {
        return describe(name());
    }
}
