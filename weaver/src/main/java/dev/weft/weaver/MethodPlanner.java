package dev.weft.weaver;

import dev.weft.weaver.Site.Receiver;
import dev.weft.weaver.Site.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Decides, for each call of a method that may wait, the least that must be saved there. Changes nothing. */
final class MethodPlanner {
    private final MethodNode method;
    private final Casts casts;
    private final TypeState entry;
    private final ControlFlow flow;
    private final Liveness liveness;
    private final HeldLocks locks;
    private final Origins origins;
    private final FixedFields fixed;
    private final boolean keepsThis;

    private MethodPlanner(String owner, MethodNode method, Casts casts, FixedFields fixed) {
        this.method = method;
        this.casts = casts;
        this.fixed = fixed;
        entry = TypeState.atEntry(owner, method);
        flow = new ControlFlow(method);
        liveness = new Liveness(flow);
        locks = new HeldLocks(flow);
        keepsThis = keepsThis(method);
        origins = new Origins(flow, method.maxLocals, keepsThis ? fixed : null);
    }

    /** @param states the types before each wait that can be reached, where no uninitialised object may be in use */
    static MethodPlan plan(
            String owner,
            MethodNode method,
            List<MethodInsnNode> waits,
            Map<AbstractInsnNode, TypeState> states,
            Casts casts,
            FixedFields fixed) {
        return new MethodPlanner(owner, method, casts, fixed).plan(waits, states);
    }

    /** The plan for a method that is left as it is. */
    static MethodPlan pinned(String owner, MethodNode method, List<MethodInsnNode> waits, Pin.Reason reason) {
        List<Pin> pins = waits.stream().map(call -> new Pin(call, reason)).toList();
        return new MethodPlan(method, TypeState.atEntry(owner, method), method.maxLocals, List.of(), List.of(), pins);
    }

    private MethodPlan plan(List<MethodInsnNode> waits, Map<AbstractInsnNode, TypeState> states) {
        Monitors monitors = new Monitors(flow);
        List<Site> sites = new ArrayList<>();
        List<Pin> pins = new ArrayList<>();
        Set<LabelNode> handlers = new LinkedHashSet<>();
        for (MethodInsnNode call : waits) {
            int at = method.instructions.indexOf(call);
            TypeState state = states.get(call);
            if (state == null || !monitors.isReachable(at)) {
                continue;
            }
            if (monitors.isHeld(at)) {
                pins.add(new Pin(call, Pin.Reason.MONITOR));
                continue;
            }
            Site site = site(call, at, state);
            if (castsWith(Casts.Access.DENIED, site.locals(), site.operands()).isEmpty()) {
                sites.add(site);
                for (int handler : flow.handlers(at)) {
                    handlers.add((LabelNode) flow.instruction(handler));
                }
            } else {
                pins.add(new Pin(call, Pin.Reason.HIDDEN_TYPE));
            }
        }
        return new MethodPlan(method, entry, method.maxLocals, sites, new ArrayList<>(handlers), pins);
    }

    private Site site(MethodInsnNode call, int at, TypeState state) {
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        int depth = state.stack().size() - Type.getArgumentCount(call.desc) - (isStatic ? 0 : 1);
        BitSet copied = new BitSet();
        List<Value> operands = new ArrayList<>();
        for (int index = 0; index < depth; index++) {
            Origin origin = operandOrigin(at, index, state);
            operands.add(value(index, state.stack().get(index), origin));
            if (origin instanceof Origin.Copy copy) {
                copied.set(copy.local());
            }
        }
        Receiver receiver = isStatic ? null : receiver(operandOrigin(at, depth, state));
        if (receiver != null) {
            copied.set(receiver.local());
        }

        List<Value> locals = locals(at, state, copied, receiver == null ? -1 : receiver.local());
        TypeState before = state.withLocal(method.maxLocals, VerifierType.INT);
        if (receiver != null && receiver.spare()) {
            VerifierType type = state.stack().get(depth);
            before = before.withLocal(receiver.local(), type);
            Origin origin = operandOrigin(at, depth, state);
            locals.add(value(
                    receiver.local(), type, origin instanceof Origin.OwnField ? asReceiver(origin) : Origin.SAVED));
        }
        List<String> doubtful = castsWith(Casts.Access.ASK_AT_RUN_TIME, locals, operands);
        return new Site(call, Lines.of(call), before, locals, operands, receiver, doubtful, locks.isHeld(at));
    }

    private Receiver receiver(Origin origin) {
        return origin instanceof Origin.Copy copy
                ? new Receiver(copy.local(), false)
                : new Receiver(method.maxLocals + 1, true);
    }

    private Origin operandOrigin(int at, int index, TypeState state) {
        Origin origin = origins.ofOperand(at, state.slotOfOperand(index));
        boolean retyped = origin instanceof Origin.Copy copy
                && !state.local(copy.local()).isSameAs(state.stack().get(index));
        return retyped ? Origin.SAVED : origin;
    }

    /**
     * A dead local gets a dummy if it needs one to satisfy the compiler's frames. The caller passes {@code this} again.
     */
    private List<Value> locals(int at, TypeState state, BitSet copied, int receiver) {
        List<Value> locals = new ArrayList<>();
        for (int slot = keepsThis ? 1 : 0; slot < state.locals().size(); slot++) {
            VerifierType type = state.local(slot);
            if (type.isTop()) {
                continue;
            }
            if (liveness.isLive(at, slot) || copied.get(slot)) {
                Origin origin = origins.ofLocal(at, slot);
                locals.add(value(slot, type, slot == receiver ? asReceiver(origin) : origin));
            } else if (!type.isSameAs(entry.local(slot))) {
                locals.add(value(slot, type, Origin.DUMMY));
            }
        }
        return locals;
    }

    /** A receiver is not read again from a field that reflection may have changed: the frames above are its own. */
    private Origin asReceiver(Origin origin) {
        return origin instanceof Origin.OwnField field && !fixed.isBeyondReflection(field.read())
                ? Origin.SAVED
                : origin;
    }

    private Value value(int index, VerifierType type, Origin origin) {
        return type.isNull()
                ? new Value(index, type, Origin.DUMMY, null)
                : new Value(index, type, origin, origin instanceof Origin.Saved ? castFor(type) : null);
    }

    private @Nullable String castFor(VerifierType type) {
        return type.item() instanceof String name
                        && !name.equals("java/lang/Object")
                        && casts.accessTo(name) != Casts.Access.NEEDLESS
                ? name
                : null;
    }

    private List<String> castsWith(Casts.Access access, List<Value> locals, List<Value> operands) {
        Set<String> names = new LinkedHashSet<>();
        for (List<Value> values : List.of(locals, operands)) {
            for (Value value : values) {
                if (value.cast() != null && casts.accessTo(value.cast()) == access) {
                    names.add(value.cast());
                }
            }
        }
        return List.copyOf(names);
    }

    private static boolean keepsThis(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof VarInsnNode access && access.var == 0 && access.getOpcode() >= Opcodes.ISTORE) {
                return false;
            }
        }
        return (method.access & Opcodes.ACC_STATIC) == 0;
    }
}
