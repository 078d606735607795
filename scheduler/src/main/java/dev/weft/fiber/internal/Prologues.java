package dev.weft.fiber.internal;

import static java.lang.invoke.MethodType.methodType;

import dev.weft.fiber.spi.Continuation;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Notices that another tool has put code ahead of a woven method's prologue. That code would run again at each resume,
 * so such a method runs as plain code, and pins.
 *
 * <p>The prologue holds an {@code invokedynamic}, whose offset in its method is read once, when it is linked. The JVM
 * links it anew after a class is retransformed, as Mockito does, and once linked it compiles to nothing.
 */
public final class Prologues {
    /** An {@code ldc_w} and an {@code invokestatic} come first. No call of another tool's fits in the slack. */
    private static final int OWN_BYTES = 6;

    /** JaCoCo loads its array of probes into a local, which is harmless to repeat. */
    private static final int JACOCO_BYTES = 8;

    private static final String JACOCO_METHOD =
            "$jacocoInit(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)[Z";
    private static final String JACOCO_METHOD_BEFORE_JAVA_11 = "$jacocoInit()[Z";

    private static final StackWalker WALKER =
            StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));
    private static final CallSite UNALTERED = new ConstantCallSite(MethodHandles.identity(int.class));

    private static final ClassValue<Set<String>> ALTERED = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            return ConcurrentHashMap.newKeySet();
        }
    };

    private Prologues() {}

    /** Links the prologue that is running in the topmost frame of this class. */
    public static CallSite link(Class<?> caller) {
        StackFrame frame = WALKER.walk(frames -> topmostOf(caller, frames));
        int added = frame.getByteCodeIndex() - OWN_BYTES;
        if (added <= 0 || (added <= JACOCO_BYTES && hasProbes(caller))) {
            return UNALTERED;
        }
        ALTERED.get(caller).add(signatureOf(frame));
        return new ConstantCallSite(
                Handles.staticMethod(MethodHandles.lookup(), "onlyToResume", methodType(int.class, int.class)));
    }

    /** Must be asked only of a class that the weaver has seen, since the entry lives as long as the class. */
    static boolean isAltered(StackFrame frame) {
        return ALTERED.get(frame.getDeclaringClass()).contains(signatureOf(frame));
    }

    /** A frame that was saved before its method was altered must still be restored. */
    @SuppressWarnings("UnusedMethod") // Bound by name.
    private static int onlyToResume(int mode) {
        return mode == Continuation.FRESH ? Continuation.PLAIN : mode;
    }

    private static StackFrame topmostOf(Class<?> type, Stream<StackFrame> frames) {
        Iterator<StackFrame> stack = frames.iterator();
        StackFrame frame = stack.next();
        while (frame.getDeclaringClass() != type) {
            frame = stack.next();
        }
        return frame;
    }

    private static boolean hasProbes(Class<?> type) {
        try {
            return DeclaredMethods.find(type, JACOCO_METHOD) != null
                    || DeclaredMethods.find(type, JACOCO_METHOD_BEFORE_JAVA_11) != null;
        } catch (LinkageError noTelling) {
            return false;
        }
    }

    private static String signatureOf(StackFrame frame) {
        return frame.getMethodName().concat(frame.getDescriptor());
    }
}
