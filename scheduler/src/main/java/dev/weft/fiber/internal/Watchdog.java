package dev.weft.fiber.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the carriers once a millisecond while any is busy, and sleeps otherwise. Each look ends their time slices.
 * A carrier found in the same turn as before loses its run-next fiber and local queue, then its deque, gets a spare to
 * stand in for it, and in the end is reported. Time is counted in looks, so that a pause of the whole JVM accuses nobody.
 */
final class Watchdog {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final int IDLE_TICKS_BEFORE_SLEEP = 16;
    private static final int STUCK_TICKS_IF_BLOCKED = 2;
    private static final int STUCK_TICKS_IF_RUNNABLE = 10;

    /** The time since the last look. Null while asleep. */
    volatile @Nullable Tick tick;

    private final ForkJoinEngine engine;
    private final Spares spares;
    private final long warningTicks;
    private final Map<Carrier, Progress> carriers = new ConcurrentHashMap<>();
    private volatile @Nullable Thread thread;
    private volatile boolean asleep;
    private volatile boolean stopped;

    Watchdog(ForkJoinEngine engine) {
        this.engine = engine;
        spares = new Spares(engine);
        warningTicks = Math.max(1, TimeUnit.MILLISECONDS.convert(engine.config.stuckWarning()));
    }

    synchronized void watch(Carrier carrier) {
        carriers.put(carrier, new Progress());
        if (thread == null && !stopped) {
            Thread started = engine.threads.platform("watchdog", this::run);
            thread = started;
            started.start();
        }
    }

    void forget(Carrier carrier) {
        carriers.remove(carrier);
    }

    /** Called by a carrier that has just become busy. */
    void rouse() {
        if (asleep) {
            asleep = false;
            LockSupport.unpark(thread);
        }
    }

    synchronized void stop() {
        stopped = true;
        LockSupport.unpark(thread);
        spares.close();
    }

    private void run() {
        int idleTicks = 0;
        while (!stopped) {
            moveTo(new Tick(engine.nanoTime()));
            LockSupport.parkNanos(this, TICK_NANOS);
            Thread.interrupted(); // a stray interrupt would turn the parks into a spin
            try {
                idleTicks = look() ? 0 : idleTicks + 1;
            } catch (RuntimeException | Error thrown) {
                Log.FIBERS.warn("The watchdog of " + engine + " missed a round", thrown);
            }
            if (idleTicks > IDLE_TICKS_BEFORE_SLEEP) {
                sleep();
                idleTicks = 0;
            }
        }
        moveTo(null);
    }

    private void moveTo(@Nullable Tick next) {
        Tick last = tick;
        tick = next;
        if (last != null) {
            last.end(engine.nanoTime());
        }
    }

    private void sleep() {
        moveTo(null);
        asleep = true;
        if (!stopped && carriers.keySet().stream().noneMatch(Carrier::isBusy)) {
            LockSupport.park(this);
        }
        asleep = false;
    }

    /** True if any carrier is busy or has been since the last look. */
    private boolean look() {
        boolean active = false;
        int stuck = 0;
        int standingIn = 0;
        Carrier someSpare = null;
        for (Map.Entry<Carrier, Progress> entry : carriers.entrySet()) {
            Carrier carrier = entry.getKey();
            Progress progress = entry.getValue();
            active |= progress.update(carrier);
            if (!carrier.isBusy()) {
                continue;
            }
            carrier.overdue = true;
            if (progress.stalledTicks > 0) {
                relieve(carrier, progress.stalledTicks);
            }
            if (isStuck(carrier, progress.stalledTicks)) {
                stuck += carrier.spare ? 0 : 1;
            } else if (carrier.spare && !carrier.dismissed) {
                standingIn++;
                someSpare = carrier;
            }
        }
        if (stuck > 0 && engine.pool.getQueuedTaskCount() > 0) {
            engine.pool.shareAll(engine.shared); // neither spares nor busy carriers steal
        }
        if (standingIn < stuck) {
            spares.callIfWorkWaits();
        } else if (standingIn > stuck && someSpare != null) {
            someSpare.dismissed = true;
        }
        return active;
    }

    private static boolean isStuck(Carrier carrier, long ticks) {
        return ticks >= STUCK_TICKS_IF_RUNNABLE
                || (ticks >= STUCK_TICKS_IF_BLOCKED && carrier.getState() != Thread.State.RUNNABLE);
    }

    private void relieve(Carrier carrier, long ticks) {
        carrier.shareWaiting();
        Task fiber = carrier.mounted;
        if (fiber == null) {
            return;
        }
        fiber.fuel = 0;
        if (ticks == warningTicks) {
            int turn = carrier.turns();
            engine.stalls.onFound(
                    fiber, carrier, carrier.getStackTrace(), ticks, () -> carrier.isBusy() && carrier.turns() == turn);
        }
    }

    /** The watchdog's notes on one carrier. */
    private static final class Progress {
        int turns;
        long stalledTicks;

        boolean update(Carrier carrier) {
            int now = carrier.turns();
            boolean moved = now != turns;
            boolean busy = carrier.isBusy();
            turns = now;
            stalledTicks = busy && !moved ? stalledTicks + 1 : 0;
            return moved || busy;
        }
    }
}
