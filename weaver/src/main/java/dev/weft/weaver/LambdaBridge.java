package dev.weft.weaver;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Puts a method of the capturing class between a method reference and its target.
 *
 * <p>The JDK's forwarder cannot be woven, so a suspension may pass through it only if it is transparent: it goes straight
 * to a lambda's body or a bridge, and neither unboxes nor calls a method on the null that stands in for an argument or a
 * result. A bridge takes exactly what the forwarder has, does the conversions itself, and is woven like any other method.
 */
final class LambdaBridge {
    private static final Map<String, Type> UNBOXED = Map.of(
            "java/lang/Boolean", Type.BOOLEAN_TYPE,
            "java/lang/Character", Type.CHAR_TYPE,
            "java/lang/Byte", Type.BYTE_TYPE,
            "java/lang/Short", Type.SHORT_TYPE,
            "java/lang/Integer", Type.INT_TYPE,
            "java/lang/Long", Type.LONG_TYPE,
            "java/lang/Float", Type.FLOAT_TYPE,
            "java/lang/Double", Type.DOUBLE_TYPE);

    private LambdaBridge() {}

    static boolean isTransparent(ClassNode host, Lambda lambda) {
        List<Type> supplied = lambda.suppliedTypes();
        List<Type> required = lambda.requiredTypes();
        for (int i = 0; i < supplied.size(); i++) {
            if (unboxes(supplied.get(i), required.get(i))) {
                return false;
            }
        }
        return lambda.bodyIn(host) != null
                && !lambda.takesReceiverAsArgument()
                && !unboxes(Type.getReturnType(lambda.call().desc), lambda.resultType());
    }

    /** Adds a bridge to the host and points the lambda at it. */
    static void insert(ClassNode host, Lambda lambda, int line) {
        MethodInsnNode call = lambda.call();
        List<Type> supplied = lambda.suppliedTypes();
        List<Type> required = lambda.requiredTypes();
        String name = "weft$" + call.name + "$" + host.methods.size();
        String descriptor = Type.getMethodDescriptor(lambda.resultType(), supplied.toArray(Type[]::new));
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodNode bridge = new MethodNode(access, name, descriptor, null, null);

        GeneratorAdapter code = new GeneratorAdapter(bridge, access, name, descriptor);
        if (line != Lines.UNKNOWN) {
            Label start = code.mark();
            code.visitLineNumber(line, start);
        }
        for (int i = 0; i < supplied.size(); i++) {
            code.loadArg(i);
            // A protected method may be called only on the host's own type, which a cast would lose.
            if (!supplied.get(i).equals(Type.getObjectType(host.name)) || isPrimitive(required.get(i))) {
                convert(code, supplied.get(i), required.get(i));
            }
        }
        call.accept(code);
        convert(code, Type.getReturnType(call.desc), lambda.resultType());
        code.returnValue();
        bridge.maxLocals = supplied.stream().mapToInt(Type::getSize).sum();
        bridge.maxStack = 2 * supplied.size() + 2;

        host.methods.add(bridge);
        boolean inInterface = (host.access & Opcodes.ACC_INTERFACE) != 0;
        lambda.retarget(new Handle(Opcodes.H_INVOKESTATIC, host.name, name, descriptor, inInterface));
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (to.getSort() == Type.VOID) {
            code.visitInsn(from.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
        } else if (unboxes(from, to)) {
            Type unboxed = UNBOXED.getOrDefault(from.getInternalName(), to);
            code.unbox(unboxed);
            code.cast(unboxed, to);
        } else if (isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            Type boxed = UNBOXED.getOrDefault(to.getInternalName(), from);
            code.cast(from, boxed);
            code.valueOf(boxed);
        } else {
            code.checkCast(to);
        }
    }

    private static boolean unboxes(Type from, Type to) {
        return from.getSort() >= Type.ARRAY && isPrimitive(to);
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() > Type.VOID && type.getSort() < Type.ARRAY;
    }
}
