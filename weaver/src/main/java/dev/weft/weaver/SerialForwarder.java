package dev.weft.weaver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * Writes the class of a serializable method reference that has a bridge. The JDK's own would name the bridge in its
 * serial form, where this one names the original target. In all else it is the class that the JDK would make.
 */
final class SerialForwarder {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type METHOD_HANDLE = Type.getObjectType("java/lang/invoke/MethodHandle");

    /** The run time supplies a function from the captured values to the serial form. */
    private static final ConstantDynamic SERIAL_FORM = new ConstantDynamic(
            "_",
            METHOD_HANDLE.getDescriptor(),
            new Handle(
                    Opcodes.H_INVOKESTATIC,
                    "java/lang/invoke/MethodHandles",
                    "classData",
                    "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;",
                    false));

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final Lambda lambda;
    private final Type self;
    private final Type[] captured;

    private SerialForwarder(String host, Lambda lambda) {
        this.lambda = lambda;
        this.self = Type.getObjectType(host + "$$Lambda$Weft");
        this.captured = Type.getArgumentTypes(lambda.instruction().desc);
    }

    /** Has the run time link the lambda, whose bridge and markers must be in place, to such a class. */
    static void install(String host, Lambda lambda, Handle originalTarget) {
        InvokeDynamicInsnNode instruction = lambda.instruction();
        List<Object> arguments = new ArrayList<>(Arrays.asList(instruction.bsmArgs));
        arguments.add(namesIn(host, lambda));
        arguments.add(originalTarget);
        arguments.add(new String(new SerialForwarder(host, lambda).write(), ISO_8859_1));
        instruction.bsm = Spi.SERIALIZABLE_LAMBDA;
        instruction.bsmArgs = arguments.toArray();
    }

    /** A hash of the names that the class has in it. A tool that renames classes changes them everywhere but there. */
    private static int namesIn(String host, Lambda lambda) {
        InvokeDynamicInsnNode instruction = lambda.instruction();
        StringBuilder names = new StringBuilder(host).append(instruction.name).append(instruction.desc);
        for (Object argument : instruction.bsmArgs) {
            if (argument instanceof Type type) {
                names.append(type.getDescriptor());
            } else if (argument instanceof Handle bridge) {
                names.append(bridge.getName());
            }
        }
        return names.toString().hashCode();
    }

    private byte[] write() {
        Set<String> interfaces = new LinkedHashSet<>(lambda.interfaces());
        interfaces.add("java/io/Serializable");
        writer.visit(
                Opcodes.V17,
                Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
                self.getInternalName(),
                null,
                OBJECT.getInternalName(),
                interfaces.toArray(String[]::new));
        writeConstructor();
        new LinkedHashSet<>(lambda.signatures()).forEach(this::writeForwarding);
        writeReplacement();
        return writer.toByteArray();
    }

    private void writeConstructor() {
        GeneratorAdapter code = begin(Opcodes.ACC_PRIVATE, new Method("<init>", Type.VOID_TYPE, captured));
        code.loadThis();
        code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
        for (int i = 0; i < captured.length; i++) {
            writer.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, fieldName(i), captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, fieldName(i), captured[i]);
        }
        end(code);
    }

    private void writeForwarding(String signature) {
        String name = lambda.instruction().name;
        Method method = new Method(name, signature.substring(name.length()));
        GeneratorAdapter code = begin(Opcodes.ACC_PUBLIC, method);
        loadCaptured(code);
        Type[] parameters = method.getArgumentTypes();
        for (int i = 0; i < parameters.length; i++) {
            code.loadArg(i);
            cast(code, parameters[i], lambda.suppliedTypes().get(captured.length + i));
        }
        lambda.call().accept(code);
        cast(code, lambda.resultType(), method.getReturnType());
        end(code);
    }

    private void writeReplacement() {
        GeneratorAdapter code = begin(Opcodes.ACC_PRIVATE, new Method("writeReplace", OBJECT, new Type[0]));
        code.push(SERIAL_FORM);
        loadCaptured(code);
        code.invokeVirtual(METHOD_HANDLE, new Method("invoke", OBJECT, captured));
        end(code);
    }

    private void loadCaptured(GeneratorAdapter code) {
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, fieldName(i), captured[i]);
        }
    }

    /** The types of an interface's method and of its instance differ only where both are references. */
    private static void cast(GeneratorAdapter code, Type from, Type to) {
        if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    private GeneratorAdapter begin(int access, Method method) {
        GeneratorAdapter code = new GeneratorAdapter(access, method, null, null, writer);
        code.visitCode();
        return code;
    }

    private static void end(GeneratorAdapter code) {
        code.returnValue();
        code.endMethod();
    }

    private static String fieldName(int index) {
        return "arg$" + (index + 1);
    }
}
