package dev.weft.weaver;

import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** The names in Weft's run time that the weaver looks for, or makes woven code call. */
final class Spi {
    /** The version of the protocol. The run time treats a class woven for any other as unwoven. */
    static final int VERSION = 1;

    static final String WEFT = "dev/weft/";
    static final String MODULE = "dev.weft.scheduler";
    static final String PACKAGE = "dev/weft/fiber/spi/";
    static final String CONTINUATION = PACKAGE + "Continuation";
    static final String WOVEN = "L" + PACKAGE + "Woven;";
    static final String WOVEN_LAMBDA = PACKAGE + "WovenLambdaV" + VERSION;
    static final String SUSPENDABLE = "Ldev/weft/fiber/Suspendable;";
    static final String SUSPEND_EXECUTION = "dev/weft/fiber/SuspendExecution";

    private static final String CALL_ARGUMENTS = "Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;";
    static final Handle STATIC_CALL = bootstrap("staticCall", CALL_ARGUMENTS);
    static final Handle SPECIAL_CALL = bootstrap("specialCall", CALL_ARGUMENTS);
    static final Handle VIRTUAL_CALL = bootstrap("virtualCall", CALL_ARGUMENTS);
    static final Handle PROLOGUE = bootstrap("prologue", "");
    static final Handle SERIALIZABLE_LAMBDA = bootstrap("serializableLambda", "[Ljava/lang/Object;");
    static final Handle SITE = bootstrap("site", "Ljava/lang/String;III");

    /** A site's index in its method must fit the low bits of its id. */
    static final int MAX_SITES = 1 << 12;

    private Spi() {}

    static MethodInsnNode callStatic(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, CONTINUATION, name, descriptor);
    }

    /** Whether this is the one intrinsic, which follows the protocol by hand. */
    static boolean isSuspend(MethodInsnNode call) {
        return call.owner.equals(CONTINUATION) && call.name.equals("suspend");
    }

    private static Handle bootstrap(String name, String arguments) {
        String descriptor = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
                + arguments + ")Ljava/lang/invoke/CallSite;";
        return new Handle(Opcodes.H_INVOKESTATIC, PACKAGE + "Bootstraps", name, descriptor, false);
    }
}
