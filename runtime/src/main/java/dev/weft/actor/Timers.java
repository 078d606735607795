package dev.weft.actor;

import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.Owner.Loss;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The timers of one incarnation, by key. Guarded by this object's lock, under which nothing is sent. */
final class Timers {
    private final Incarnation<?> owner;
    private final Map<Object, Timer> byKey = new LinkedHashMap<>();

    Timers(Incarnation<?> owner) {
        this.owner = owner;
    }

    synchronized void start(Object key, @Nullable Object message, Duration interval, boolean repeating) {
        Objects.requireNonNull(key, "the key of a timer must not be null");
        long nanos = TimeUnit.NANOSECONDS.convert(interval);
        if (nanos < (repeating ? 1 : 0)) {
            throw new IllegalArgumentException("a timer of " + owner + " needs "
                    + (repeating ? "a positive period" : "a delay that is not negative") + ", but got " + interval);
        }
        Timer timer = new Timer(key, owner.ref.checked(message), repeating ? nanos : 0);
        owner.checkKilled();
        cancel(key);
        byKey.put(key, timer);
        timer.setFor(owner.deadlineIn(nanos));
    }

    synchronized boolean cancel(Object key) {
        Timer timer = byKey.remove(key);
        if (timer != null) {
            timer.cancel();
        }
        return timer != null;
    }

    synchronized void cancelAll() {
        byKey.values().forEach(Timer::cancel);
        byKey.clear();
    }

    private final class Timer {
        final Object key;
        final Object message;

        /** Zero for a timer that fires once. */
        final long period;

        volatile boolean cancelled;
        boolean queued;
        Scheduler.@Nullable Timer scheduled;

        Timer(Object key, Object message, long period) {
            this.key = key;
            this.message = message;
            this.period = period;
        }

        void setFor(long deadline) {
            scheduled = owner.engine().startTimer(deadline, () -> fire(deadline));
        }

        void cancel() {
            cancelled = true;
            Objects.requireNonNull(scheduled).cancel();
        }

        private void fire(long due) {
            synchronized (Timers.this) {
                if (cancelled) {
                    return;
                }
                if (period > 0) {
                    long now = owner.engine().nanoTime();
                    long next = now + (period - Math.max(0, now - due) % period); // keeps the beat, skips what is past
                    setFor(next < 0 ? Task.NEVER : next);
                }
                if (queued) {
                    return;
                }
                queued = true;
            }
            Overflow.post(owner.ref.mailbox, new Tick(this));
        }

        void onTickLeftMailbox() {
            synchronized (Timers.this) {
                queued = false;
                if (period == 0) {
                    byKey.remove(key, this);
                }
            }
        }
    }

    private static final class Tick extends Envelope {
        private final Timer timer;

        Tick(Timer timer) {
            super(timer.message, null);
            this.timer = timer;
        }

        @Override
        boolean isWithdrawn() {
            return timer.cancelled;
        }

        @Override
        void onReceived() {
            timer.onTickLeftMailbox();
        }

        @Override
        void onLost(Loss loss) {
            timer.onTickLeftMailbox();
        }
    }
}
