package dev.weft.weaver;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** One attempt to weave one class: prepare its methods, plan them, emit, write. */
final class ClassWeaver {
    private final byte[] original;
    private final ClassNode type;
    private final Hierarchy hierarchy;
    private final Waits waits;
    private final Overflows overflows;
    private final LockCalls locks;
    private final Casts casts;
    private final FixedFields fixedFields;
    private final Set<MethodNode> changed = new HashSet<>();

    /** What each serializable reference pointed at before it got a bridge. */
    private final Map<AbstractInsnNode, Handle> serialTargets = new HashMap<>();

    private ClassWeaver(Object file, byte[] original, Hierarchy hierarchy, Waits waits, Overflows overflows) {
        this.original = original;
        this.type = ClassFiles.parse(file, original, ClassReader.EXPAND_FRAMES);
        this.hierarchy = hierarchy;
        this.waits = waits;
        this.overflows = overflows;
        this.locks = new LockCalls(type, hierarchy);
        this.casts = new Casts(type, hierarchy);
        this.fixedFields = new FixedFields(type);
    }

    /** Sizes are known only once the class is written, so each that is too large means another attempt. */
    static WovenClass weave(Object file, byte[] original, Hierarchy hierarchy, Waits waits) {
        Overflows overflows = new Overflows(file);
        while (true) {
            try {
                return new ClassWeaver(file, original, hierarchy, waits, overflows).weave();
            } catch (MethodTooLargeException e) {
                overflows.add(e);
            } catch (ClassTooLargeException e) {
                overflows.add(e);
            }
        }
    }

    private WovenClass weave() {
        bridgeMethodReferences();
        Marks marks = new Marks(type);
        List<MethodPlan> plans = new ArrayList<>();
        List<String> byHand = new ArrayList<>();
        for (MethodNode method : type.methods) {
            MethodRole role = MethodRole.of(type, method);
            if (role == MethodRole.HAND_WOVEN) {
                byHand.add(method.name + method.desc);
            } else if (role != MethodRole.PROTOCOL) {
                if (locks.countIn(method)) {
                    changed.add(method);
                }
                List<MethodInsnNode> calls = waitsIn(method, marks.cover(method));
                if (!calls.isEmpty()) {
                    plans.add(plan(method, role, calls));
                }
            }
        }

        WovenMark mark = WovenMark.of(plans, byHand);
        Set<String> woven = new HashSet<>(mark.methods());
        for (MethodNode method : type.methods) {
            markLambdas(method, woven);
        }
        Tokens tokens = new Tokens(type, woven);
        for (MethodPlan plan : plans) {
            if (plan.isWoven()) {
                MethodEmitter.emit(plan, tokens, type.sourceFile);
                changed.add(plan.method());
            }
        }
        byte[] bytes = write(mark, plans);
        return new WovenClass(bytes, woven.size(), Warnings.about(type, hierarchy, plans, original, bytes));
    }

    private void bridgeMethodReferences() {
        Marks marks = new Marks(type);
        for (MethodNode method : List.copyOf(type.methods)) {
            bridgeMethodReferences(method, marks.cover(method));
        }
    }

    /**
     * A class initialiser that waits may be waiting for a reference to run on another thread, where a bridge in this class
     * would in turn wait for the initialiser. So its references keep their targets, and a wait through them pins.
     */
    private void bridgeMethodReferences(MethodNode method, boolean marked) {
        if (method.name.equals("<clinit>") && !waitsIn(method, marked).isEmpty()) {
            return;
        }
        for (Lambda lambda : Lambda.allIn(method)) {
            MethodInsnNode call = lambda.call();
            boolean needsBridge =
                    locks.isCounted(call) || (waits.mayWait(call, marked) && !LambdaBridge.isTransparent(type, lambda));
            if (needsBridge) {
                if (lambda.isSerializable()) {
                    serialTargets.put(lambda.instruction(), lambda.target());
                }
                LambdaBridge.insert(type, lambda, Lines.of(lambda.instruction()));
                changed.add(method);
            }
        }
    }

    private List<MethodInsnNode> waitsIn(MethodNode method, boolean marked) {
        List<MethodInsnNode> calls = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call && waits.mayWait(call, marked)) {
                calls.add(call);
            }
        }
        return calls;
    }

    private MethodPlan plan(MethodNode method, MethodRole role, List<MethodInsnNode> calls) {
        Pin.Reason obstacle = obstacle(method, role, calls.size());
        if (obstacle != null) {
            return MethodPlanner.pinned(type.name, method, calls, obstacle);
        }
        Set<MethodInsnNode> wanted = new HashSet<>(calls);
        Map<AbstractInsnNode, TypeState> states = TypeState.before(type.name, method, wanted);
        if (anyHoldsUninitialised(states.values())) {
            DeferredAllocations.deferPast(calls, type.name, method);
            states = TypeState.before(type.name, method, wanted);
        }
        return MethodPlanner.plan(type.name, method, calls, states, casts, fixedFields);
    }

    private static boolean anyHoldsUninitialised(Collection<TypeState> states) {
        for (TypeState state : states) {
            if (!state.uninitialised().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private Pin.@Nullable Reason obstacle(MethodNode method, MethodRole role, int calls) {
        if (role != MethodRole.ORDINARY) {
            return role == MethodRole.INITIALISER ? Pin.Reason.INITIALISER : Pin.Reason.MONITOR;
        }
        if (locks.mayHoldUncounted(method)) {
            return Pin.Reason.INSIDE_LOCK;
        }
        if ((type.version & 0xFFFF) < Opcodes.V1_7) {
            return Pin.Reason.TOO_OLD;
        }
        return calls > Spi.MAX_SITES ? Pin.Reason.TOO_LARGE : overflows.obstacleTo(method);
    }

    private void markLambdas(MethodNode method, Set<String> woven) {
        for (Lambda lambda : Lambda.allIn(method)) {
            MethodInsnNode call = lambda.call();
            if (woven.contains(call.name + call.desc) && LambdaBridge.isTransparent(type, lambda)) {
                lambda.addMarker(Spi.WOVEN_LAMBDA);
                changed.add(method);
            }
            Handle serialTarget = serialTargets.get(lambda.instruction());
            if (serialTarget != null) {
                SerialForwarder.install(type.name, lambda, serialTarget);
            }
        }
    }

    /** Copies all that did not change byte for byte. */
    private byte[] write(WovenMark mark, List<MethodPlan> plans) {
        for (MethodNode method : changed) {
            FarJumps.widen(type, method);
        }
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        Iterator<MethodNode> methods = type.methods.iterator();
        ClassVisitor replacer = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodNode method = methods.next();
                if (!changed.contains(method)) {
                    return super.visitMethod(access, name, descriptor, signature, exceptions);
                }
                method.accept(writer);
                return null;
            }
        };
        reader.accept(replacer, 0);
        while (methods.hasNext()) {
            methods.next().accept(writer);
        }
        LayoutSeal.writeTo(writer, plans);
        mark.writeTo(writer, type.name);
        return writer.toByteArray();
    }
}
