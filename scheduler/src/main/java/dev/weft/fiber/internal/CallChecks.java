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

/** Makes the call sites that give woven code the token of the method that a call will land in, if that is woven. */
public final class CallChecks {
    private static final MethodType WITHOUT_RECEIVER = methodType(int.class);

    private CallChecks() {}

    public static CallSite ofStatic(Class<?> owner, String signature) {
        Declaration target = Dispatch.resolve(owner, signature);
        if (target == null || !target.isWoven()) {
            return constant(WITHOUT_RECEIVER, Tokens.NONE);
        }
        MutableCallSite site = new MutableCallSite(WITHOUT_RECEIVER);
        site.setTarget(FirstStaticCall.TOKEN.bindTo(new FirstStaticCall(site, target)));
        return site;
    }

    public static CallSite ofSpecial(Class<?> caller, Class<?> owner, String signature) {
        // The JVM starts a super call at the direct super class, whichever ancestor the instruction names.
        Class<?> start = owner == caller || owner.isInterface() ? owner : caller.getSuperclass();
        return constant(WITHOUT_RECEIVER, Declaration.tokenOf(Dispatch.resolve(start, signature)));
    }

    public static CallSite ofVirtual(Class<?> caller, Class<?> owner, String signature) {
        Declaration resolved = Dispatch.resolve(owner, signature);
        if (resolved == null
                || resolved.is(Modifier.PRIVATE | Modifier.FINAL)
                || Modifier.isFinal(owner.getModifiers())) {
            return constant(ReceiverCheck.TYPE, Declaration.tokenOf(resolved));
        }
        return ReceiverCheck.link(caller, resolved);
    }

    public static CallSite constant(MethodType type, int token) {
        return new ConstantCallSite(giving(type, token));
    }

    static MethodHandle giving(MethodType type, int token) {
        return MethodHandles.dropArguments(MethodHandles.constant(int.class, token), 0, type.parameterList());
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

    /**
     * Initialises the target's class before the first arming, so that its initialiser cannot take the token. This is not
     * left to the bootstrap, whose failure the JVM would record and throw again in place of its own later errors.
     */
    private record FirstStaticCall(MutableCallSite site, Declaration target) {
        static final MethodHandle TOKEN = Handles.method(MethodHandles.lookup(), "token", WITHOUT_RECEIVER);

        @SuppressWarnings("UnusedMethod") // Bound by name.
        int token() throws ClassNotFoundException {
            Class<?> type = target.type();
            if (!type.isHidden()) {
                Class.forName(type.getName(), true, type.getClassLoader());
            }
            int token = Declaration.tokenOf(target);
            site.setTarget(giving(WITHOUT_RECEIVER, token));
            return token;
        }
    }
}
