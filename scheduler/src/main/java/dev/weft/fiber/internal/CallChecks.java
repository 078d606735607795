package dev.weft.fiber.internal;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.Modifier;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** Makes the call sites that tell woven code whether a call will land in a woven method. */
public final class CallChecks {
    private static final MethodType WITHOUT_RECEIVER = methodType(boolean.class);
    private static final MethodType WITH_RECEIVER = methodType(boolean.class, Object.class);

    private CallChecks() {}

    public static CallSite ofStatic(Class<?> owner, String signature) {
        Declaration target = Dispatch.resolve(owner, signature);
        if (target == null || !target.isWoven()) {
            return constant(WITHOUT_RECEIVER, false);
        }
        MutableCallSite site = new MutableCallSite(WITHOUT_RECEIVER);
        site.setTarget(bind(new FirstStaticCall(site, target.type()), WITHOUT_RECEIVER));
        return site;
    }

    public static CallSite ofSpecial(Class<?> caller, Class<?> owner, String signature) {
        // The JVM starts a super call at the direct super class, whichever ancestor the instruction names.
        Class<?> start = owner == caller || owner.isInterface() ? owner : caller.getSuperclass();
        Declaration target = Dispatch.resolve(start, signature);
        return constant(WITHOUT_RECEIVER, target != null && target.isWoven());
    }

    public static CallSite ofVirtual(Class<?> caller, Class<?> owner, String signature) {
        Declaration resolved = Dispatch.resolve(owner, signature);
        if (resolved == null) {
            return constant(WITH_RECEIVER, false);
        }
        if (resolved.is(Modifier.PRIVATE | Modifier.FINAL) || Modifier.isFinal(owner.getModifiers())) {
            return constant(WITH_RECEIVER, resolved.isWoven());
        }
        return new ConstantCallSite(bind(new ReceiverCheck(caller, resolved), WITH_RECEIVER));
    }

    public static CallSite constant(MethodType type, boolean answer) {
        return new ConstantCallSite(
                MethodHandles.dropArguments(MethodHandles.constant(boolean.class, answer), 0, type.parameterList()));
    }

    /** Whether the caller has access to each of the types, whose internal names are joined by dots. */
    public static boolean canCast(Lookup caller, String types) {
        try {
            for (StringTokenizer names = new StringTokenizer(types, "."); names.hasMoreTokens(); ) {
                caller.findClass(names.nextToken().replace('/', '.'));
            }
            return true;
        } catch (ReflectiveOperationException | LinkageError e) {
            return false;
        }
    }

    private static MethodHandle bind(Object check, MethodType type) {
        try {
            return MethodHandles.lookup().bind(check, "landsInWoven", type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Weft's own classes do not match", e);
        }
    }

    /**
     * Initialises the target's class before the first arming, so that its initialiser cannot take the token. This is not
     * left to the bootstrap, whose failure the JVM would record and throw again in place of its own later errors.
     */
    private record FirstStaticCall(MutableCallSite site, Class<?> target) {
        @SuppressWarnings("UnusedMethod") // Bound by name.
        boolean landsInWoven() throws ClassNotFoundException {
            if (!target.isHidden()) {
                Class.forName(target.getName(), true, target.getClassLoader());
            }
            site.setTarget(MethodHandles.constant(boolean.class, true));
            return true;
        }
    }

    /**
     * Answers for one virtual call: from the first two receiver classes with each answer, else from a {@link ClassValue}.
     * Any value that such a field ever holds is right, so races on them are harmless.
     */
    private static final class ReceiverCheck extends ClassValue<Boolean> {
        private final Class<?> caller;
        private final Declaration resolved;
        private @Nullable Class<?> firstWoven;
        private @Nullable Class<?> secondWoven;
        private @Nullable Class<?> firstPlain;
        private @Nullable Class<?> secondPlain;

        ReceiverCheck(Class<?> caller, Declaration resolved) {
            this.caller = caller;
            this.resolved = resolved;
        }

        @SuppressWarnings("UnusedMethod") // Bound by name.
        boolean landsInWoven(@Nullable Object receiver) {
            if (receiver == null) {
                return false;
            }
            Class<?> type = receiver.getClass();
            if (type == firstWoven || type == secondWoven) {
                return true;
            }
            return type != firstPlain && type != secondPlain && get(type);
        }

        @Override
        protected Boolean computeValue(Class<?> type) {
            Declaration target = Dispatch.select(type, resolved);
            boolean woven = target != null && target.isWoven();
            if (livesAsLongAsCaller(type)) {
                remember(type, woven);
            }
            return woven;
        }

        private void remember(Class<?> type, boolean woven) {
            if (woven && firstWoven == null) {
                firstWoven = type;
            } else if (woven && secondWoven == null) {
                secondWoven = type;
            } else if (!woven && firstPlain == null) {
                firstPlain = type;
            } else if (!woven && secondPlain == null) {
                secondPlain = type;
            }
        }

        /** Holding any other class would keep its loader alive. */
        private boolean livesAsLongAsCaller(Class<?> type) {
            for (ClassLoader loader = caller.getClassLoader(); loader != null; loader = loader.getParent()) {
                if (loader == type.getClassLoader()) {
                    return true;
                }
            }
            return type.getClassLoader() == null;
        }
    }
}
