package dev.weft.actor;

import dev.weft.fiber.internal.MountHook;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The propagated values of one incarnation, or plain fiber. While it is mounted they are its thread's. Used by its strand alone. */
final class ActorContext implements MountHook {
    private final Propagators propagators;

    /** What was in force at the first receive. */
    private @Nullable Object @Nullable [] own;

    private @Nullable Object[] suspended;

    ActorContext(Propagators propagators) {
        this.propagators = propagators;
        suspended = propagators.none;
    }

    /** A receive has begun, so whatever the last message brought or led to is over. */
    void reset() {
        if (own == null) {
            own = propagators.capture();
        } else {
            propagators.restore(own);
        }
    }

    /** Follows a {@link #reset}. */
    void enter(@Nullable Object[] sent) {
        if (own != null && sent != propagators.none) {
            propagators.restore(propagators.merge(own, sent));
        }
    }

    @Override
    public void mounted() {
        propagators.restore(suspended);
        suspended = propagators.none;
    }

    @Override
    public void unmounting() {
        suspended = propagators.swap(propagators.none);
    }

    @Override
    public <V extends @Nullable Object> Callable<V> lendTo(Callable<V> call) {
        @Nullable Object[] lent = propagators.capture();
        return () -> {
            @Nullable Object[] before = propagators.swap(lent);
            try {
                return call.call();
            } finally {
                propagators.restore(before);
            }
        };
    }
}
