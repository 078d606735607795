package dev.weft.fiber.internal;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The calling fiber's frames, the innermost first, without its root and the forwarders of woven lambdas. They are fetched
 * only as far as they are asked for, since that is most of what explaining a pin costs.
 */
final class FiberStack {
    private static final StackWalker WALKER =
            StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES), 24);

    private final Iterator<StackFrame> rest;
    private final List<StackFrame> fetched = new ArrayList<>();

    private FiberStack(Stream<StackFrame> frames) {
        rest = frames.takeWhile(frame -> !isRoot(frame))
                .filter(frame -> !WovenClass.of(frame.getDeclaringClass()).forwards())
                .iterator();
    }

    /** The stack is valid only during the call. */
    static <T> T read(Function<FiberStack, T> reader) {
        return WALKER.walk(frames -> reader.apply(new FiberStack(frames)));
    }

    boolean has(int at) {
        while (fetched.size() <= at && rest.hasNext()) {
            fetched.add(rest.next());
        }
        return at < fetched.size();
    }

    /** Needs {@link #has} first. */
    StackFrame get(int at) {
        return fetched.get(at);
    }

    private static boolean isRoot(StackFrame frame) {
        return Task.class.isAssignableFrom(frame.getDeclaringClass())
                && (frame.getMethodName().equals("runBody")
                        || frame.getMethodName().equals("body"));
    }
}
