package dev.weft.ring;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The consumers of one stage that must be woken for an event.
 *
 * <p>A consumer lies down, fences, and looks at its barrier again before it idles. Whoever moves that barrier fences and
 * then calls {@link #wakeOne}. So one sees the other. A wake-up that comes before the idling is kept by the driver.
 * {@code count} rises before a bed is taken and falls after it is left, so it never hides a sleeper.
 *
 * <p>One is woken, however many events came. A worker that takes an event and sees another, or that stops, wakes the
 * next. It is up before it looks, so it sees every event whose wake-up it used.
 */
final class Sleepers {
    private final AtomicInteger count = new AtomicInteger();
    private Bed[] beds = {};

    /** Only before the ring starts. */
    Bed add(Waker waker) {
        Bed bed = new Bed(waker);
        beds = Arrays.copyOf(beds, beds.length + 1);
        beds[beds.length - 1] = bed;
        return bed;
    }

    /** Whether any consumer of the stage ever sleeps. Those that poll have no bed. */
    boolean hasBeds() {
        return beds.length > 0;
    }

    boolean isEmpty() {
        return count.get() == 0;
    }

    void wakeOne() {
        if (isEmpty()) {
            return;
        }
        for (Bed bed : beds) {
            if (bed.getUp()) {
                bed.waker.wake();
                return;
            }
        }
    }

    /** One consumer's place. */
    final class Bed {
        private final AtomicBoolean taken = new AtomicBoolean();
        private final Waker waker;

        private Bed(Waker waker) {
            this.waker = waker;
        }

        /** False if the consumer was lying there already. */
        boolean lieDown() {
            if (taken.get()) {
                return false;
            }
            count.incrementAndGet();
            taken.set(true);
            VarHandle.fullFence();
            return true;
        }

        /** False if the bed was empty. */
        boolean getUp() {
            if (!taken.get() || !taken.compareAndSet(true, false)) {
                return false;
            }
            count.decrementAndGet();
            return true;
        }
    }
}
