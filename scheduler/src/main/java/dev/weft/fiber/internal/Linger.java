package dev.weft.fiber.internal;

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

    /** Since the last wait. */
    private Fed fed = Fed.NOBODY;

    /** The present work began with a summons, and no wait has been in vain since. */
    private boolean worthwhile;

    Linger() {}

    public static void onFed(Fed thread) {
        if (Thread.currentThread() instanceof Carrier carrier) {
            carrier.linger.fed = thread;
        }
    }

    void onBusy(boolean summoned) {
        worthwhile = summoned;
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
