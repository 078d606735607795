package dev.weft.weaver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Puts a stub's class file inside its interface, as constants that are read only if a proxy is made. With no file of its
 * own, a stub reaches the JVM alike from a build and from the agent, and cannot outlive its interface.
 */
final class StubEmbedder extends ClassVisitor {
    private static final Method CLASS_FILE = Method.getMethod("String weft$stub()");
    private static final Method CONCAT = Method.getMethod("String concat(String)");
    private static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;";
    private static final String INITIALISER = "<clinit>";

    /** A constant holds 65,535 bytes, and one of these characters takes two at most. */
    private static final int CHARS_PER_CONSTANT = Short.MAX_VALUE;

    private final String stub;
    private boolean hasInitialiser;

    private StubEmbedder(ClassWriter writer, byte[] stub) {
        super(Opcodes.ASM9, writer);
        this.stub = new String(stub, ISO_8859_1);
    }

    /** Gives the class as it is, unless it is an interface that gets a stub. */
    static byte[] embedIn(Object file, byte[] bytes, Hierarchy hierarchy) {
        StubPlan plan = ClassFiles.mentions(bytes, Spi.SUSPENDABLE)
                ? StubPlan.of(ClassFiles.parse(file, bytes, ClassReader.SKIP_CODE), hierarchy)
                : null;
        if (plan == null) {
            return bytes;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(new StubEmbedder(writer, StubEmitter.emit(file, plan, hierarchy)), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
        if (!name.equals(INITIALISER)) {
            return method;
        }
        hasInitialiser = true;
        return new MethodVisitor(Opcodes.ASM9, method) {
            @Override
            public void visitCode() {
                super.visitCode();
                writeOffer(method);
            }
        };
    }

    @Override
    public void visitEnd() {
        if (!hasInitialiser) {
            MethodVisitor initialiser = super.visitMethod(Opcodes.ACC_STATIC, INITIALISER, "()V", null, null);
            initialiser.visitCode();
            writeOffer(initialiser);
            initialiser.visitInsn(Opcodes.RETURN);
            initialiser.visitMaxs(0, 0);
            initialiser.visitEnd();
        }
        writeClassFile();
        super.visitEnd();
    }

    /** {@code Stub.offer(MethodHandles.lookup())} */
    private static void writeOffer(MethodVisitor code) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", "()" + LOOKUP, false);
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC, StubEmitter.STUB.getInternalName(), "offer", "(" + LOOKUP + ")V", false);
    }

    private void writeClassFile() {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        GeneratorAdapter code = new GeneratorAdapter(access, CLASS_FILE, null, null, getDelegate());
        code.visitCode();
        for (int at = 0; at < stub.length(); at += CHARS_PER_CONSTANT) {
            code.push(stub.substring(at, Math.min(stub.length(), at + CHARS_PER_CONSTANT)));
            if (at > 0) {
                code.invokeVirtual(Type.getType(String.class), CONCAT);
            }
        }
        code.returnValue();
        code.endMethod();
    }
}
