package dev.weft.weaver;

import java.util.Arrays;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes a stub as plain code, and weaves it like any other class. */
final class StubEmitter {
    static final Type STUB = Type.getObjectType(Spi.PACKAGE + "Stub");

    private static final Type HANDLER = Type.getObjectType(Spi.PACKAGE + "Stub$Handler");
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Method CONSTRUCTOR = new Method("<init>", Type.VOID_TYPE, new Type[] {HANDLER});
    private static final Method CALL = Method.getMethod("Object call(int, Object[])");
    private static final Method DISPATCH = Method.getMethod("Object weft$dispatch(Object, int, Object[])");

    private final StubPlan plan;
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

    private StubEmitter(StubPlan plan) {
        this.plan = plan;
    }

    static byte[] emit(Object file, StubPlan plan, Hierarchy hierarchy) {
        Waits interfaceCalls = (call, declared) -> call.getOpcode() == Opcodes.INVOKEINTERFACE;
        return ClassWeaver.weave(file, new StubEmitter(plan).write(), hierarchy, interfaceCalls)
                .bytes();
    }

    private byte[] write() {
        int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
        writer.visit(Opcodes.V17, access, plan.name(), null, STUB.getInternalName(), new String[] {plan.contract()});
        writeConstructor();
        for (int number = 0; number < plan.signatures().size(); number++) {
            writeForwarder(number);
        }
        writeDispatcher();
        return writer.toByteArray();
    }

    private void writeConstructor() {
        GeneratorAdapter code = begin(0, CONSTRUCTOR);
        code.loadThis();
        code.loadArgs();
        code.invokeConstructor(STUB, CONSTRUCTOR);
        code.returnValue();
        code.endMethod();
    }

    /** {@code return (R) handler.call(number, new Object[] {arguments})} */
    private void writeForwarder(int number) {
        Method method = method(number);
        GeneratorAdapter code = begin(Opcodes.ACC_PUBLIC, method);
        code.loadThis();
        code.getField(STUB, "handler", HANDLER);
        code.push(number);
        Type[] parameters = method.getArgumentTypes();
        code.push(parameters.length);
        code.newArray(OBJECT);
        for (int i = 0; i < parameters.length; i++) {
            code.dup();
            code.push(i);
            code.loadArg(i);
            code.valueOf(parameters[i]);
            code.arrayStore(OBJECT);
        }
        code.invokeInterface(HANDLER, CALL);
        code.unbox(method.getReturnType());
        code.returnValue();
        code.endMethod();
    }

    /** {@code switch (number) { case n: return ((Contract) target).method((P) arguments[0], ...); }} */
    private void writeDispatcher() {
        GeneratorAdapter code = begin(Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, DISPATCH);
        Type contract = Type.getObjectType(plan.contract());
        Label[] cases = new Label[plan.signatures().size()];
        Arrays.setAll(cases, number -> new Label());
        code.loadArg(1);
        code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
        for (int number = 0; number < cases.length; number++) {
            Method method = method(number);
            code.mark(cases[number]);
            code.visitFrame(Opcodes.F_NEW, 4, dispatcherLocals(), 0, new Object[0]);
            code.loadArg(0);
            code.checkCast(contract);
            Type[] parameters = method.getArgumentTypes();
            for (int i = 0; i < parameters.length; i++) {
                code.loadArg(2);
                code.push(i);
                code.arrayLoad(OBJECT);
                code.unbox(parameters[i]);
            }
            code.invokeInterface(contract, method);
            code.valueOf(method.getReturnType());
            code.returnValue();
        }
        code.endMethod();
    }

    private Object[] dispatcherLocals() {
        return new Object[] {plan.name(), OBJECT.getInternalName(), Opcodes.INTEGER, "[" + OBJECT.getDescriptor()};
    }

    private GeneratorAdapter begin(int access, Method method) {
        GeneratorAdapter code = new GeneratorAdapter(access, method, null, null, writer);
        code.visitCode();
        return code;
    }

    private Method method(int number) {
        String signature = plan.signatures().get(number);
        int split = signature.lastIndexOf('(');
        return new Method(signature.substring(0, split), signature.substring(split));
    }
}
