package dev.weft.testing;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;

/** The three ways in which a strand can wait. */
public enum StrandKind {
    FIBER,
    PINNED,
    THREAD;

    public <V> Fiber<V> start(Scheduler scheduler, Callable<V> body) {
        return switch (this) {
            case FIBER -> Fiber.start(scheduler, "fiber", body);
            case PINNED -> Fiber.start(scheduler, "pinned", () -> Fiber.pinned(body));
            case THREAD -> Fiber.start(scheduler, "thread", unwoven(body));
        };
    }

    /** The weaver never sees a proxy's class. */
    @SuppressWarnings("unchecked")
    private static <V> Callable<V> unwoven(Callable<V> body) {
        return (Callable<V>) Proxy.newProxyInstance(
                StrandKind.class.getClassLoader(),
                new Class<?>[] {Callable.class},
                (proxy, method, arguments) -> body.call());
    }
}
