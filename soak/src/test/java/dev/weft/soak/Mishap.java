package dev.weft.soak;

import java.util.SplittableRandom;

/** A crash that the soak has planned. */
final class Mishap extends RuntimeException {
    Mishap() {
        super("a planned crash", null, false, false);
    }

    /** Mostly throws a mishap. Now and then it overflows the stack, or asks for an array that cannot exist. */
    static void strike(SplittableRandom random) {
        long never = switch (random.nextInt(50)) {
            case 0 -> descend(0);
            case 1 -> new long[Integer.MAX_VALUE].length;
            default -> throw new Mishap();
        };
        throw new Violation("a mishap returned %d", never);
    }

    private static long descend(long depth) {
        return depth == Long.MAX_VALUE ? 0 : descend(depth + 1) + 1;
    }

    static boolean isPlanned(Throwable thrown) {
        StackTraceElement[] trace = thrown.getStackTrace();
        return thrown instanceof Mishap
                || (thrown instanceof StackOverflowError
                        && trace[0].getClassName().equals(Mishap.class.getName()))
                // The JVM has only a few of these with a trace.
                || (thrown instanceof OutOfMemoryError
                        && String.valueOf(thrown.getMessage()).contains("VM limit"));
    }
}
