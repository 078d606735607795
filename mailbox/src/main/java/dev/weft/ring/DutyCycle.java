package dev.weft.ring;

import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import org.jspecify.annotations.Nullable;

/**
 * A consumer's work, in steps that never wait for an event, so that one strand can drive several. Only the driver of the
 * present {@link Run} calls it. What the handler throws goes to the error handler; whatever a step throws fails the ring.
 */
final class DutyCycle<E> {
    private static final long NO_SEQUENCE = -1;

    private final RingConsumer consumer;
    private final Station station;
    private final Rest rest;
    private final Engine engine;
    private final Slots<E> slots;
    private final EventHandler<? super E> handler;
    private final RingErrorHandler<? super E> errors;

    /** When {@code onTimeout} is due. It is set by the first look that finds nothing, so a busy cycle reads no clock. */
    private long due = Task.NEVER;

    DutyCycle(
            RingConsumer consumer,
            Station station,
            Rest rest,
            Engine engine,
            Slots<E> slots,
            EventHandler<? super E> handler,
            RingErrorHandler<? super E> errors) {
        this.consumer = consumer;
        this.station = station;
        this.rest = rest;
        this.engine = engine;
        this.slots = slots;
        this.handler = handler;
        this.errors = errors;
    }

    Class<?> usersCode() {
        return handler.getClass();
    }

    long due() {
        return due;
    }

    void start() throws Throwable {
        due = Task.NEVER;
        try {
            handler.onStart();
        } catch (Throwable thrown) {
            report(thrown);
            throw thrown;
        }
    }

    /** Handles at most one batch or timeout. Gives 0 if there was neither. */
    int doWork() throws Throwable {
        Share share = station.share();
        long first;
        long last;
        do {
            first = share.next();
            long available = station.barrier().available(first, station.maxBatch());
            if (available < first) {
                return station.timeout() == Task.NEVER ? 0 : checkTimeout();
            }
            last = share.take(first, available);
        } while (last == Share.LOST);
        rest.getUp();
        if (!station.sleepers().isEmpty() && station.hasEvent()) {
            station.sleepers().wakeOne();
        }
        last = slots.endOfLike(first, last);
        if (!slots.isDiscarded(first)) {
            last = handleBatch(first, last);
            if (due != Task.NEVER) {
                due = Task.NEVER;
            }
        }
        station.finish(last);
        return (int) (last - first + 1);
    }

    /** Gives the last sequence that it handled. It always handles the first, which a worker has taken for good. */
    private long handleBatch(long first, long last) throws Throwable {
        try {
            handler.onBatchStart((int) (last - first + 1));
        } catch (Throwable thrown) {
            report(thrown);
        }
        long handled = handleEvents(first, last);
        try {
            handler.onBatchEnd();
        } catch (Throwable thrown) {
            report(thrown);
        }
        return handled;
    }

    private long handleEvents(long first, long last) throws Throwable {
        Task paced = engine.pacedTask();
        // Locals, since the volatile read in isRunning() would have fields loaded again for each event.
        E[] events = slots.events;
        EventHandler<? super E> target = handler;
        RingConsumer self = consumer;
        for (long sequence = first; ; sequence++) {
            try {
                target.onEvent(Slots.get(events, sequence), sequence);
            } catch (Throwable thrown) {
                report(thrown, slots.get(sequence), sequence);
            }
            if (paced != null) {
                paced.pace(1);
            }
            if (sequence == last || !self.isRunning()) {
                return sequence;
            }
        }
    }

    private int checkTimeout() throws Throwable {
        if (due == Task.NEVER) {
            due = engine.deadlineIn(station.timeout());
            return 0;
        }
        if (engine.nanoTime() < due) {
            return 0;
        }
        due = Task.NEVER;
        rest.getUp();
        try {
            handler.onTimeout();
        } catch (Throwable thrown) {
            report(thrown);
        }
        return 1;
    }

    void stop() throws Throwable {
        try {
            handler.onStop();
        } catch (Throwable thrown) {
            report(thrown);
        }
    }

    void report(Throwable error) throws Throwable {
        report(error, null, NO_SEQUENCE);
    }

    private void report(Throwable error, @Nullable E event, long sequence) throws Throwable {
        Task.current().checkKilled(); // then the error is only how the kill showed itself
        try {
            errors.onError(consumer, error, event, sequence);
        } catch (Throwable fatal) {
            if (fatal != error && fatal.getCause() != error) {
                fatal.addSuppressed(error);
            }
            Log.RINGS.warn("The error handler of " + consumer + " threw, so the ring fails", fatal);
            throw fatal;
        }
    }

    /** The error handler of a ring that was given none. */
    static void log(RingConsumer consumer, Throwable error, @Nullable Object event, long sequence) {
        Log.RINGS.warn(consumer + (event == null ? " met an error" : " failed on event " + sequence), error);
    }
}
