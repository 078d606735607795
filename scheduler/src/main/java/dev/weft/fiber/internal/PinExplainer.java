package dev.weft.fiber.internal;

import dev.weft.fiber.internal.Weaving.PinCause;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a pinned fiber's stack from the wait towards the root, to the first frame that cannot be saved. */
final class PinExplainer {
    private static final String INITIALISER =
            "it waits in a constructor or class initialiser; move the wait into a method";
    private static final String MONITOR = "it waits under a monitor; move the wait out of the synchronized code";
    private static final String INSIDE_LOCK =
            "it waits in a Lock's own locking or unlocking; move the wait to the caller";
    private static final String HIDDEN_TYPE =
            "it waits while a value of an inaccessible class is in use; hold that value as an accessible type";
    private static final String TOO_LARGE = "the method is too large to weave; split it";
    private static final String POOL_FULL = "the class is too large to weave; split it";
    private static final String TOO_OLD = "the class is compiled for Java 6 or older; recompile it";
    private static final String ALTERED =
            "another tool, such as a mock or a tracing agent, put code ahead of the woven method; weave last, or wait outside it";
    private static final String NOT_INFERRED =
            "the weaver could not see that this call waits; mark this method, or the one it calls, @Suspendable, or rebuild from clean";
    private static final String JDK = "the JDK's code cannot be woven; wait outside this call, as in a plain loop";
    private static final String REFLECTION = "a reflective call cannot be woven; call the method directly";
    private static final String PROXY = "a proxy cannot be woven; call its target directly";
    private static final String NO_STUB =
            "a proxy server's interface has no stub; mark the interface @Suspendable, and weave its module from clean";
    private static final String PLAIN_LAMBDA =
            "it waits through a method reference made by unwoven code or a waiting class initialiser; use a lambda in woven code";
    private static final String UNWOVEN =
            "its class is not woven; build it with weft-maven-plugin or run with the weaver's -javaagent."
                    + " Neither weaves a module that does not use Weft: in that module, mark the method that this frame calls"
                    + " @Suspendable, or else wait outside this call";
    private static final String UNPROVEN =
            "a call on this stack could not be proved to reach woven code; check that the classes it uses are present and accessible";

    /** A letter of {@link dev.weft.fiber.spi.Woven#waits()}. */
    private record Obstacle(char code, String remedy) {}

    private static final List<Obstacle> OBSTACLES = List.of(
            new Obstacle('m', MONITOR),
            new Obstacle('l', INSIDE_LOCK),
            new Obstacle('t', HIDDEN_TYPE),
            new Obstacle('s', TOO_LARGE),
            new Obstacle('c', POOL_FULL),
            new Obstacle('v', TOO_OLD));

    private PinExplainer() {}

    static PinCause explain() {
        return FiberStack.read(PinExplainer::explain);
    }

    private static PinCause explain(FiberStack stack) {
        Frames mounted = Carrier.mounted();
        if (mounted != null && mounted.isHeld()) {
            return new PinCause(Carrier.current().lockedAt, held(firstOfUser(stack)));
        }
        for (int at = firstBelowSuspender(stack); stack.has(at); at++) {
            StackFrame frame = stack.get(at);
            if (WovenClass.isLambda(frame.getDeclaringClass()) && isSeen(stack, at + 1)) {
                return cause(stack.get(at + 1), isJdk(frame) ? REFLECTION : PLAIN_LAMBDA);
            }
            if (!isSeen(stack, at)) {
                return blameUnseen(stack, at);
            }
            String remedy = obstacleIn(frame);
            if (remedy != null) {
                return cause(frame, remedy);
            }
        }
        return cause(firstOfUser(stack), UNPROVEN);
    }

    private static String held(StackFrame waiting) {
        return "it took a Lock there, and holds one as it waits at " + placeOf(waiting) + "; unlock before waiting";
    }

    /** The topmost woven frame called {@code suspend()}; those above it are reporting the pin. */
    private static int firstBelowSuspender(FiberStack stack) {
        int at = 0;
        while (stack.has(at) && !isWoven(stack.get(at))) {
            at++;
        }
        return at + 1;
    }

    private static boolean isWoven(StackFrame frame) {
        WovenClass type = WovenClass.of(frame.getDeclaringClass());
        return !type.methods().isEmpty() && type.isWoven(signatureOf(frame));
    }

    /**
     * Of a run of the JDK's frames it names the outermost, which is the call that the user wrote. Many places may call
     * the same unwoven method, so it adds the nearest of the user's frames.
     */
    private static PinCause blameUnseen(FiberStack stack, int first) {
        int at = first;
        while (stack.has(at + 1)
                && (WovenClass.isLambda(stack.get(at).getDeclaringClass())
                        || (isJdk(stack.get(at)) && isJdk(stack.get(at + 1))))) {
            at++;
        }
        int caller = at + 1;
        while (stack.has(caller) && !(isSeen(stack, caller) && isUsers(stack.get(caller)))) {
            caller++;
        }
        String from = stack.has(caller) ? ", called from " + placeOf(stack.get(caller)) : "";
        boolean lacksStub = isIn(stack, first - 1, "dev.weft.behavior.Reflector")
                || isIn(stack, at + 1, "dev.weft.behavior.Contract");
        return new PinCause(placeOf(stack.get(at)) + from, lacksStub ? NO_STUB : remedyForUnseen(stack.get(at)));
    }

    private static String remedyForUnseen(StackFrame frame) {
        if (Proxy.isProxyClass(frame.getDeclaringClass())) {
            return PROXY;
        }
        if (!isJdk(frame)) {
            return UNWOVEN;
        }
        String name = frame.getClassName();
        return name.startsWith("java.lang.reflect.") || name.startsWith("java.lang.invoke.") ? REFLECTION : JDK;
    }

    /** Why a frame of a class that the weaver has seen cannot be saved at its current line; null if it can. */
    private static @Nullable String obstacleIn(StackFrame frame) {
        if (frame.getMethodName().startsWith("<")) {
            return INITIALISER;
        }
        if (Prologues.isAltered(frame)) {
            return ALTERED;
        }
        String method = signatureOf(frame) + ".";
        String line = "." + Math.max(-1, frame.getLineNumber());
        for (String waits : WovenClass.of(frame.getDeclaringClass()).waits()) {
            if (waits.startsWith(method)) {
                String lines = waits.substring(method.length() - 1) + ".";
                for (Obstacle obstacle : OBSTACLES) {
                    if (lines.contains(line + obstacle.code() + ".") || lines.contains("." + obstacle.code() + ".")) {
                        return obstacle.remedy();
                    }
                }
                return lines.contains(line + ".") ? null : NOT_INFERRED;
            }
        }
        return WovenClass.of(frame.getDeclaringClass()).isWoven(signatureOf(frame)) ? null : NOT_INFERRED; // by hand
    }

    private static StackFrame firstOfUser(FiberStack stack) {
        int at = 0;
        while (stack.has(at + 1) && !isUsers(stack.get(at))) {
            at++;
        }
        return stack.get(at);
    }

    private static boolean isUsers(StackFrame frame) {
        return !isJdk(frame) && !Stacks.isWefts(frame.getClassName());
    }

    private static boolean isSeen(FiberStack stack, int at) {
        if (!stack.has(at)) {
            return false;
        }
        Class<?> type = stack.get(at).getDeclaringClass();
        return !WovenClass.isLambda(type) && Weaving.hasSeen(type);
    }

    private static boolean isIn(FiberStack stack, int at, String className) {
        return at >= 0 && stack.has(at) && stack.get(at).getClassName().equals(className);
    }

    private static boolean isJdk(StackFrame frame) {
        ClassLoader loader = frame.getDeclaringClass().getClassLoader();
        return loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || frame.getClassName().startsWith("jdk.internal.");
    }

    private static String signatureOf(StackFrame frame) {
        return frame.getMethodName() + frame.getDescriptor();
    }

    private static PinCause cause(StackFrame frame, String remedy) {
        return new PinCause(placeOf(frame), remedy);
    }

    private static String placeOf(StackFrame frame) {
        return new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                .toString();
    }
}
