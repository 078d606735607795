package dev.weft.fiber.internal;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A timeout that reads the clock only once it matters, since a reading would be a fifth of an ask's cost. A long one
 * notes the present {@link Tick} instead. It is a superclass only to save an object, and one task uses it.
 */
public abstract class Timeout {
    /** A timeout this long can afford to be a tick late. */
    private static final long COARSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private @Nullable Tick begunIn;

    /** The timeout's length while there is a tick, and else its deadline. */
    private long time;

    protected Timeout() {}

    public final void beginTimeout(Engine engine, long nanos) {
        Tick tick = nanos < COARSE_NANOS ? null : engine.tick();
        if (begunIn != tick) {
            begunIn = tick;
        }
        time = tick == null ? engine.deadlineIn(nanos) : nanos;
    }

    /** The earliest that it can be due, which is safe to park until. */
    public final long earliestDeadline() {
        return begunIn == null ? time : begunIn.earliestAfter(time);
    }

    /** A time by which it is surely due. From now on that is also the earliest. */
    public final long settleDeadline(Engine engine) {
        if (begunIn != null) {
            time = begunIn.latestAfter(time, engine);
            begunIn = null;
        }
        return time;
    }
}
