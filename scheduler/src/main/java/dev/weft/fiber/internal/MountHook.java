package dev.weft.fiber.internal;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Moves a fiber's context on and off its carrier. Called on that carrier; must neither wait nor throw. */
public interface MountHook {
    /** The weaver would take a {@code Supplier} for something that may wait. */
    interface Maker {
        MountHook make();
    }

    void mounted();

    void unmounting();

    /** Makes a call that another thread is to run for this fiber see its present context. */
    default <V extends @Nullable Object> Callable<V> lendTo(Callable<V> call) {
        return call;
    }
}
