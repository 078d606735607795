package dev.weft.fiber.spi;

import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.StubClass;
import java.lang.invoke.MethodHandles.Lookup;
import org.jspecify.annotations.Nullable;

/**
 * A proxy whose frames can be saved. For an interface that is marked {@link Suspendable} the weaver writes a subclass,
 * which forwards each of the interface's methods, except those of {@code Object}, to a handler. They are numbered in the
 * order of their {@linkplain Woven signatures}.
 *
 * <p>The interface keeps that class file as Latin-1 text, which its {@code private static String weft$stub()} returns.
 */
public abstract class Stub {
    /** Where a stub's calls go. It also gives the stub its identity and its {@code toString}. */
    public interface Handler {
        /** Primitives come and go boxed. Whatever this throws reaches the stub's caller as it is. */
        @Suspendable
        @Nullable
        Object call(int method, @Nullable Object[] arguments) throws Throwable;
    }

    protected final Handler handler;

    protected Stub(Handler handler) {
        this.handler = handler;
    }

    /**
     * Begins the initialiser of an interface that has a stub. With this the stub can be defined beside the interface,
     * even in a package that is neither exported nor open.
     */
    public static void offer(Lookup ofInterface) {
        StubClass.offer(ofInterface);
    }

    /** The other direction: calls a method of the interface on the target. The name keeps clear of the interface's. */
    @Suspendable
    public abstract @Nullable Object weft$dispatch(Object target, int method, @Nullable Object[] arguments)
            throws Exception;

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Stub that && handler.equals(that.handler);
    }

    @Override
    public final int hashCode() {
        return handler.hashCode();
    }

    @Override
    public final String toString() {
        return handler.toString();
    }
}
