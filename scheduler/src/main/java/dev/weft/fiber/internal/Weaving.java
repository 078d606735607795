package dev.weft.fiber.internal;

import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** What the run time can ask about the weaver's work. */
public final class Weaving {
    /**
     * Why a fiber could not be suspended.
     *
     * @param place the frame that forced the pin, as {@code class.method(File:line)}; if it is not woven, also the
     *     woven frame that led to it
     * @param remedy one clause that names the cause and what to do about it
     */
    public record PinCause(String place, String remedy) {}

    private Weaving() {}

    /** Whether this version's weaver processed the class or, for a lambda, the class that made it. Cached. */
    public static boolean hasSeen(Class<?> type) {
        return WovenClass.of(type).seen();
    }

    /** The token for a virtual call on this class of receiver; none unless it lands in a woven method. Not cached. */
    public static int tokenFor(Class<?> receiver, String name, String descriptor) {
        return Declaration.tokenOf(target(receiver, name, descriptor));
    }

    /** A cache of {@link #tokenFor} one method, by the class of the receiver. */
    public static ClassValue<Integer> tokensFor(String name, String descriptor) {
        return new ClassValue<>() {
            @Override
            protected Integer computeValue(Class<?> receiver) {
                return tokenFor(receiver, name, descriptor);
            }
        };
    }

    /** The class whose method a virtual call on this receiver lands in, if that can be told. Not cached. */
    public static @Nullable Class<?> declarer(Class<?> receiver, String name, String descriptor) {
        Declaration target = target(receiver, name, descriptor);
        return target == null ? null : target.type();
    }

    /** Explains, from the calling fiber's stack, why {@code Continuation.suspend()} has just returned false. */
    public static PinCause explainPin() {
        return PinExplainer.explain();
    }

    /** The call is taken to name the topmost declaration, as a call of one of Weft's hooks does. */
    private static @Nullable Declaration target(Class<?> receiver, String name, String descriptor) {
        String signature = name.concat(descriptor);
        Declaration topmost = Dispatch.resolve(receiver, signature);
        if (topmost == null || !topmost.isVirtual()) {
            return null;
        }
        for (Class<?> above = topmost.type().getSuperclass(); above != null; above = above.getSuperclass()) {
            Declaration higher = Dispatch.resolve(above, signature);
            if (higher != null && !higher.is(Modifier.PRIVATE | Modifier.STATIC)) {
                topmost = higher;
            }
        }
        return Dispatch.select(receiver, topmost);
    }
}
