package dev.weft.fiber.internal;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the token for one virtual call. The first few classes of receiver each become a guard of the call site, which the
 * JIT merges with its own guard for the call; the rest are looked up.
 */
final class ReceiverCheck extends ClassValue<Integer> {
    static final MethodType TYPE = methodType(int.class, Object.class);

    private static final int MAX_GUARDS = 6;

    private static final MethodHandle LOOK_UP = Handles.method(MethodHandles.lookup(), "lookUp", TYPE);
    private static final MethodHandle IS_EXACTLY = Handles.staticMethod(
            MethodHandles.lookup(), "isExactly", methodType(boolean.class, Class.class, Object.class));

    private final MutableCallSite site = new MutableCallSite(TYPE);
    private final Class<?> caller;
    private final Declaration resolved;
    private final List<Class<?>> guarded = new ArrayList<>(1);

    private ReceiverCheck(Class<?> caller, Declaration resolved) {
        this.caller = caller;
        this.resolved = resolved;
    }

    static CallSite link(Class<?> caller, Declaration resolved) {
        ReceiverCheck check = new ReceiverCheck(caller, resolved);
        check.site.setTarget(LOOK_UP.bindTo(check));
        return check.site;
    }

    @SuppressWarnings("UnusedMethod") // Bound by name.
    private int lookUp(@Nullable Object receiver) {
        return receiver == null ? Tokens.NONE : get(receiver.getClass());
    }

    @SuppressWarnings("UnusedMethod") // Bound by name.
    private static boolean isExactly(Class<?> type, @Nullable Object receiver) {
        return receiver != null && receiver.getClass() == type;
    }

    @Override
    protected Integer computeValue(Class<?> type) {
        int token = Declaration.tokenOf(Dispatch.select(type, resolved));
        if (livesAsLongAsCaller(type)) {
            addGuard(type, token);
        }
        return token;
    }

    /** A thread that still sees the earlier target gets the same answers. */
    private synchronized void addGuard(Class<?> type, int token) {
        if (guarded.size() < MAX_GUARDS && !guarded.contains(type)) {
            guarded.add(type);
            site.setTarget(MethodHandles.guardWithTest(
                    IS_EXACTLY.bindTo(type), CallChecks.giving(TYPE, token), site.getTarget()));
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
