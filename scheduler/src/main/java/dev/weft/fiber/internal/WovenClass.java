package dev.weft.fiber.internal;

import dev.weft.fiber.spi.Continuation;
import dev.weft.fiber.spi.Woven;
import dev.weft.fiber.spi.WovenLambdaV1;
import java.lang.annotation.AnnotationFormatError;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.List;
import java.util.Set;

/**
 * What the weaver recorded about a class.
 *
 * @param forwards whether it is a lambda class whose every method goes straight to a woven one
 * @param waits as in {@link Woven#waits()}
 */
record WovenClass(boolean seen, boolean forwards, Set<String> methods, List<String> waits) {
    private static final WovenClass UNSEEN = new WovenClass(false, false, Set.of(), List.of());
    private static final WovenClass PLAIN_LAMBDA = new WovenClass(true, false, Set.of(), List.of());
    private static final WovenClass WOVEN_LAMBDA = new WovenClass(true, true, Set.of(), List.of());

    private static final ClassValue<WovenClass> CACHE = new ClassValue<>() {
        @Override
        protected WovenClass computeValue(Class<?> type) {
            return read(type);
        }
    };

    /** Caches nothing on a class that cannot see Weft: the entry would keep Weft's loader alive for as long as it. */
    static WovenClass of(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        for (ClassLoader own = Woven.class.getClassLoader(); own != null; own = own.getParent()) {
            if (loader == own.getParent()) {
                return UNSEEN;
            }
        }
        return CACHE.get(type);
    }

    static boolean isLambda(Class<?> type) {
        return type.isHidden() && type.isSynthetic();
    }

    boolean isWoven(String signature) {
        return forwards || methods.contains(signature);
    }

    private static WovenClass read(Class<?> type) {
        try {
            if (isLambda(type) && type.getNestHost() != type) {
                if (WovenLambdaV1.class.isAssignableFrom(type) && linksToThisWeft(type)) {
                    return WOVEN_LAMBDA;
                }
                return of(type.getNestHost()).seen() ? PLAIN_LAMBDA : UNSEEN;
            }
            Woven mark = type.getDeclaredAnnotation(Woven.class);
            if (mark == null || mark.version() != Woven.VERSION || mark.type() != type || !linksToThisWeft(type)) {
                return UNSEEN;
            }
            return new WovenClass(true, false, Set.of(mark.methods()), List.of(mark.waits()));
        } catch (ClassNotFoundException
                | LinkageError
                | AnnotationFormatError
                | IncompleteAnnotationException
                | TypeNotPresentException e) {
            return UNSEEN;
        }
    }

    /** Also spares the first prologue a call to the class loader, whose own code might take the token. */
    private static boolean linksToThisWeft(Class<?> type) throws ClassNotFoundException {
        return Class.forName(Continuation.class.getName(), false, type.getClassLoader()) == Continuation.class;
    }
}
