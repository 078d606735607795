package dev.weft.fiber.internal;

/**
 * A short stretch of an engine's clock. Noting the present tick is far cheaper than reading the clock, and brackets the
 * moment: its beginning gives a deadline that is safe to set an alarm for, and its end one that is never early.
 */
public final class Tick {
    private final long began;
    private volatile long ended = -1;

    Tick(long began) {
        this.began = began;
    }

    /** The time must be read after this tick has been replaced, so that it follows everyone who noted the tick. */
    void end(long now) {
        ended = now;
    }

    /** The earliest that a timeout which started in this tick can be due. */
    long earliestAfter(long nanos) {
        return Engine.after(began, nanos);
    }

    /** A time by which such a timeout is surely due. */
    long latestAfter(long nanos, Engine engine) {
        long end = ended;
        return Engine.after(end >= 0 ? end : engine.nanoTime(), nanos);
    }
}
