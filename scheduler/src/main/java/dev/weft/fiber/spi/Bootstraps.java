package dev.weft.fiber.spi;

import dev.weft.fiber.internal.CallChecks;
import dev.weft.fiber.internal.Prologues;
import dev.weft.fiber.internal.SerialLambdas;
import dev.weft.fiber.internal.Sites;
import dev.weft.fiber.internal.Tokens;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

/**
 * Links the {@code invokedynamic} instructions of woven code.
 *
 * <p>The three call checks give the token of the woven method that the call of {@code owner.name descriptor} will land
 * in. Their {@code casts} are the internal names, joined by dots, of types that the caller needs access to in order to
 * restore its frame. In any doubt they give none, which pins.
 */
public final class Bootstraps {
    private Bootstraps() {}

    /** Links {@code (int mode)int} after {@code enter}: makes the frame plain if the method was altered since. */
    public static CallSite prologue(Lookup caller, String name, MethodType type) {
        return Prologues.link(caller.lookupClass());
    }

    /** Links {@code ()int} ahead of an {@code invokestatic}. */
    public static CallSite staticCall(
            Lookup caller, String name, MethodType type, Class<?> owner, String descriptor, String casts) {
        return CallChecks.canCast(caller, casts)
                ? CallChecks.ofStatic(owner, name + descriptor)
                : CallChecks.constant(type, Tokens.NONE);
    }

    /** Links {@code ()int} ahead of an {@code invokespecial}. */
    public static CallSite specialCall(
            Lookup caller, String name, MethodType type, Class<?> owner, String descriptor, String casts) {
        return CallChecks.canCast(caller, casts)
                ? CallChecks.ofSpecial(caller.lookupClass(), owner, name + descriptor)
                : CallChecks.constant(type, Tokens.NONE);
    }

    /** Links {@code (Object receiver)int} ahead of an {@code invokevirtual} or {@code invokeinterface}. */
    public static CallSite virtualCall(
            Lookup caller, String name, MethodType type, Class<?> owner, String descriptor, String casts) {
        return CallChecks.canCast(caller, casts)
                ? CallChecks.ofVirtual(caller.lookupClass(), owner, name + descriptor)
                : CallChecks.constant(type, Tokens.NONE);
    }

    /**
     * Links a serializable method reference that goes through a bridge, so that its serial form stays that of unwoven code.
     *
     * @param arguments those of {@code LambdaMetafactory.altMetafactory}; then a hash of the names in them; then the
     *     original target; then the class file
     *     to instantiate, one character for each byte, whose class data turns the captured values into the serial form
     */
    public static CallSite serializableLambda(Lookup caller, String method, MethodType type, Object... arguments)
            throws Throwable {
        return SerialLambdas.link(caller, method, type, arguments);
    }

    /**
     * Links {@code ()int}, the id that a frame saved at this site pushes last.
     *
     * @param index the site's place in its method, which becomes the id's low bits
     * @param ints how many ints the frame pushes before the id
     */
    public static CallSite site(
            Lookup caller, String method, MethodType type, String file, int line, int index, int ints) {
        int id = Sites.register(caller.lookupClass().getName(), method, file, line, index, ints);
        return new ConstantCallSite(MethodHandles.constant(type.returnType(), id));
    }
}
