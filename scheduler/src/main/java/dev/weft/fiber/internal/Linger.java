package dev.weft.fiber.internal;

import java.util.concurrent.ForkJoinTask;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A carrier's short wait for more work from outside, which then need not wake one. For that carrier alone. */
public final class Linger {
    /** What kind of thread a fiber has given something to, and is likely to hear from again soon. */
    public enum Fed {
        NOBODY,
        ASKER,
        /** It polls and yields, and may be waiting for this very processor. */
        POLLER
    }

    /** About what waking a carrier takes. */
    private static final long LONG_TURN_NANOS = 10_000;

    /** Since the last wait. */
    private Fed fed = Fed.NOBODY;

    /** The present work began with a summons, and no wait has been in vain since. */
    private boolean worthwhile;

    /** Its deque was empty when it last stopped being busy. */
    private boolean ranDry = true;

    // Whether the work since then began in another carrier's deque, and when.
    private boolean stole;
    private long stoleAt;
    private int turnsBeforeTheft;

    Linger() {}

    public static void onFed(Fed thread) {
        if (Thread.currentThread() instanceof Carrier carrier) {
            carrier.linger.fed = thread;
        }
    }

    void onBusy(boolean summoned, int turns) {
        worthwhile = summoned;
        if (ranDry) {
            ranDry = false;
            stole = !summoned;
            stoleAt = stole ? System.nanoTime() : 0;
            turnsBeforeTheft = turns;
        }
    }

    /**
     * For a carrier that is no longer busy. If it stole long turns, whoever deals them is likely to deal again as soon as
     * the other carriers have done theirs, and waking this one would then delay every round.
     */
    void awaitTheft(CarrierPool pool, int turns) {
        ranDry = ForkJoinTask.getQueuedTaskCount() == 0;
        if (ranDry && stole && System.nanoTime() - stoleAt >= (turns - turnsBeforeTheft) * LONG_TURN_NANOS) {
            Spin.givingWay(() -> pool.hasJobs() || pool.getActiveThreadCount() <= 1);
        }
    }

    /**
     * Whether to wait before the last fiber is parked, so that its next message needs no queue. That is not the rule, since
     * a consumer that never parked would take a flood one message at a time, across two caches.
     */
    boolean expectsMore() {
        return fed != Fed.NOBODY && worthwhile;
    }

    /** Gives a fiber that has come to the shared queue, unless the last one goes on. */
    @Nullable
    Task await(SharedQueue shared, BooleanSupplier lastFiberGoesOn) {
        boolean givesWay = fed == Fed.POLLER;
        fed = Fed.NOBODY;
        if (!worthwhile || !shared.tryStandIn()) {
            return null;
        }
        try {
            BooleanSupplier hasWork = () -> lastFiberGoesOn.getAsBoolean() || !shared.isEmpty();
            worthwhile = givesWay ? Spin.givingWay(hasWork) : Spin.briefly(hasWork);
            return lastFiberGoesOn.getAsBoolean() ? null : shared.poll();
        } finally {
            shared.endSummons();
        }
    }
}
