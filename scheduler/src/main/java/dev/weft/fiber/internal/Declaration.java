package dev.weft.fiber.internal;

import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A method as one class declares it. Its signature is its name followed by its descriptor. */
record Declaration(Class<?> type, String signature, int modifiers) {
    /** {@link Tokens#NONE} unless there is a method, and it is woven. */
    static int tokenOf(@Nullable Declaration target) {
        return target != null && target.isWoven() ? Tokens.of(target.type, target.signature) : Tokens.NONE;
    }

    boolean is(int anyOfModifiers) {
        return (modifiers & anyOfModifiers) != 0;
    }

    boolean isVirtual() {
        return !is(Modifier.STATIC | Modifier.PRIVATE);
    }

    /** Whether a call that lands here takes the token at once. Another tool may have made it synchronized since. */
    boolean isWoven() {
        return !is(Modifier.ABSTRACT | Modifier.NATIVE | Modifier.SYNCHRONIZED)
                && WovenClass.of(type).isWoven(signature);
    }

    /** Whether a virtual method of the same signature in the subclass overrides this one directly. */
    boolean isOverridableIn(Class<?> subclass) {
        return is(Modifier.PUBLIC | Modifier.PROTECTED)
                || (type.getClassLoader() == subclass.getClassLoader()
                        && type.getPackageName().equals(subclass.getPackageName()));
    }
}
