package dev.weft.fiber.internal;

/**
 * What a carrier's {@link Carrier#token} can hold. A method's token is negative and even, and arming adds the mode to it.
 *
 * <p>It names one method of one class, because another tool may have put calls ahead of that method's prologue. Whatever
 * woven method those reach finds no token of its own, and so pins. Only the lambdas of a nest share one, since
 * that is all that their classes show of their bodies. The weaver computes the same numbers.
 */
public final class Tokens {
    public static final int NONE = 0;

    /** The frames of the mounted fiber are being saved. */
    static final int SUSPENDING = 3;

    private Tokens() {}

    /** The token that a method of this class takes, if it is woven. */
    public static int of(Class<?> declarer, String signature) {
        return WovenClass.of(declarer).forwards()
                ? of(declarer.getNestHost().getName(), "")
                : of(declarer.getName(), signature);
    }

    private static int of(String className, String method) {
        int hiddenSuffix = className.indexOf('/');
        String asWritten = hiddenSuffix < 0 ? className : className.substring(0, hiddenSuffix);
        return (asWritten.hashCode() * 0x9E3779B9 + method.hashCode()) << 1 | Integer.MIN_VALUE;
    }
}
