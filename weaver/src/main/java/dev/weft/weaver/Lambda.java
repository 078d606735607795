package dev.weft.weaver;

import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A view of an instruction that makes a lambda or a method reference. See {@link LambdaMetafactory} for its layout. */
record Lambda(InvokeDynamicInsnNode instruction) {
    private static final String FACTORY = "java/lang/invoke/LambdaMetafactory";
    private static final Handle ALT_METAFACTORY = new Handle(
            Opcodes.H_INVOKESTATIC,
            FACTORY,
            "altMetafactory",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
                    + "[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
            false);
    private static final int ERASED_TYPE = 0;
    private static final int TARGET = 1;
    private static final int EXACT_TYPE = 2;
    private static final int FLAGS = 3;

    /** All but constructor references, which cannot suspend. */
    static List<Lambda> allIn(MethodNode method) {
        List<Lambda> lambdas = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode indy
                    && (indy.bsm.getOwner().equals(FACTORY) || indy.bsm.equals(Spi.SERIALIZABLE_LAMBDA))
                    && indy.bsmArgs[TARGET] instanceof Handle target
                    && target.getTag() != Opcodes.H_NEWINVOKESPECIAL) {
                lambdas.add(new Lambda(indy));
            }
        }
        return lambdas;
    }

    Handle target() {
        return (Handle) instruction.bsmArgs[TARGET];
    }

    /** The call that the JDK's forwarder makes. */
    MethodInsnNode call() {
        Handle target = target();
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKEVIRTUAL;
        };
        return new MethodInsnNode(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    }

    /** The synthetic method of the host that holds this lambda's code. A reference has none until it is bridged. */
    @Nullable
    MethodNode bodyIn(ClassNode host) {
        MethodNode target = OwnCalls.boundTarget(host, call());
        return target != null && (target.access & Opcodes.ACC_SYNTHETIC) != 0 ? target : null;
    }

    boolean takesReceiverAsArgument() {
        return call().getOpcode() != Opcodes.INVOKESTATIC && Type.getArgumentCount(instruction.desc) == 0;
    }

    /** What the forwarder has in hand: the captured values, then the arguments. */
    List<Type> suppliedTypes() {
        List<Type> types = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(instruction.desc)));
        types.addAll(Arrays.asList(((Type) instruction.bsmArgs[EXACT_TYPE]).getArgumentTypes()));
        return types;
    }

    /** What the target takes: its receiver, if any, then its parameters. */
    List<Type> requiredTypes() {
        MethodInsnNode call = call();
        List<Type> types = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(call.desc)));
        if (call.getOpcode() != Opcodes.INVOKESTATIC) {
            types.add(0, Type.getObjectType(call.owner));
        }
        return types;
    }

    Type resultType() {
        return ((Type) instruction.bsmArgs[EXACT_TYPE]).getReturnType();
    }

    boolean isSerializable() {
        return has(LambdaMetafactory.FLAG_SERIALIZABLE);
    }

    List<String> interfaces() {
        List<String> names = new ArrayList<>();
        names.add(Type.getReturnType(instruction.desc).getInternalName());
        for (Type marker : markers()) {
            names.add(marker.getInternalName());
        }
        return names;
    }

    /** The methods that the lambda's class declares. */
    List<String> signatures() {
        List<String> signatures = new ArrayList<>();
        signatures.add(instruction.name + ((Type) instruction.bsmArgs[ERASED_TYPE]).getDescriptor());
        for (Type bridge : bridges()) {
            signatures.add(instruction.name + bridge.getDescriptor());
        }
        return signatures;
    }

    void retarget(Handle target) {
        instruction.bsmArgs = instruction.bsmArgs.clone();
        instruction.bsmArgs[TARGET] = target;
    }

    void addMarker(String marker) {
        List<Object> arguments =
                new ArrayList<>(Arrays.asList(instruction.bsmArgs).subList(0, FLAGS));
        arguments.add(flags() | LambdaMetafactory.FLAG_MARKERS | LambdaMetafactory.FLAG_BRIDGES);
        arguments.add(markers().size() + 1);
        arguments.addAll(markers());
        arguments.add(Type.getObjectType(marker));
        arguments.add(bridges().size());
        arguments.addAll(bridges());
        instruction.bsm = ALT_METAFACTORY;
        instruction.bsmArgs = arguments.toArray();
    }

    private List<Type> markers() {
        return has(LambdaMetafactory.FLAG_MARKERS) ? countedTypesAt(FLAGS + 1) : List.of();
    }

    private List<Type> bridges() {
        int at =
                FLAGS + 1 + (has(LambdaMetafactory.FLAG_MARKERS) ? 1 + markers().size() : 0);
        return has(LambdaMetafactory.FLAG_BRIDGES) ? countedTypesAt(at) : List.of();
    }

    private List<Type> countedTypesAt(int at) {
        int count = (Integer) instruction.bsmArgs[at];
        return Arrays.asList(Arrays.copyOfRange(instruction.bsmArgs, at + 1, at + 1 + count, Type[].class));
    }

    private boolean has(int flag) {
        return (flags() & flag) != 0;
    }

    private int flags() {
        return instruction.bsmArgs.length > FLAGS ? (Integer) instruction.bsmArgs[FLAGS] : 0;
    }
}
