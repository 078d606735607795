package dev.weft.weaver;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites a method as its plan says, into this shape:
 *
 * <pre>{@code
 *          k = Continuation.enter(<own name>);
 *          if (k != null && k.isResuming()) goto resume;
 *          ...
 *          if (k != null && <the real target is woven>)
 * arm_n:       k.arm(<the callee's name>);
 *          <the call>
 *          if (k != null && k.returned()) goto save_n;
 *          ...
 * handler: if (k != null) k.caught();
 *          ...
 * resume:  switch (k.popInt() & INDEX) { case n: <restore>; goto arm_n; }
 * save_n:  <save>; k.pushInt(<the id of site n>); return <dummy>;
 * }</pre>
 *
 * <p>The last two parts follow the original code, so no handler of this method covers them. They are given lines that
 * have run, the first and the call's, lest a coverage tool credit them to the method's last.
 */
final class MethodEmitter {
    private final MethodPlan plan;
    private final InsnList code;
    private final String calledAs;
    private final String sourceFile;
    private final Predicate<MethodInsnNode> surelyWoven;

    private MethodEmitter(
            MethodPlan plan, String calledAs, @Nullable String sourceFile, Predicate<MethodInsnNode> surelyWoven) {
        this.plan = plan;
        this.calledAs = calledAs;
        this.code = plan.method().instructions;
        this.sourceFile = Objects.requireNonNullElse(sourceFile, "");
        this.surelyWoven = surelyWoven;
    }

    /** @param surelyWoven tells the calls that need no check at run time */
    static void emit(
            MethodPlan plan, String calledAs, @Nullable String sourceFile, Predicate<MethodInsnNode> surelyWoven) {
        new MethodEmitter(plan, calledAs, sourceFile, surelyWoven).emit();
    }

    private void emit() {
        for (AbstractInsnNode node : code.toArray()) {
            if (node instanceof FrameNode frame) {
                code.set(frame, withContinuation(TypeState.of(frame)).toFrame());
            }
        }
        plan.handlers().forEach(this::openHandler);

        LabelNode resume = new LabelNode();
        List<LabelNode> restores =
                Stream.generate(LabelNode::new).limit(plan.sites().size()).toList();
        insertPrologue(resume);
        code.add(Lines.start(Lines.first(code)));
        code.add(dispatch(resume, restores));
        for (int index = 0; index < restores.size(); index++) {
            emitSite(index, restores.get(index));
        }
        dropShadowedFrames();
    }

    /** The parameters' scope begins ahead of it, since that is where a debugger stops when it steps in. */
    private void insertPrologue(LabelNode resume) {
        LabelNode start = new LabelNode();
        List<LocalVariableNode> variables = Objects.requireNonNullElse(plan.method().localVariables, List.of());
        for (LocalVariableNode variable : variables) {
            if (variable.start == code.getFirst()
                    && !plan.entry().local(variable.index).isTop()) {
                variable.start = start;
            }
        }
        InsnList out = new InsnList();
        out.add(start);
        out.add(Tokens.take(calledAs));
        out.add(new VarInsnNode(Opcodes.ASTORE, plan.continuation()));
        out.add(jumpIf("isResuming", resume, withContinuation(plan.entry())));
        code.insert(out);
    }

    private InsnList dispatch(LabelNode resume, List<LabelNode> restores) {
        InsnList out = target(resume, withContinuation(plan.entry()));
        if (!plan.savesSiteId()) {
            return out;
        }
        out.add(onContinuation("popInt", "()I"));
        int last = restores.size() - 1;
        if (last == 0) {
            out.add(new InsnNode(Opcodes.POP));
        } else {
            out.add(new IntInsnNode(Opcodes.SIPUSH, Spi.MAX_SITES - 1));
            out.add(new InsnNode(Opcodes.IAND));
            LabelNode[] cases = restores.subList(0, last).toArray(LabelNode[]::new);
            out.add(new TableSwitchInsnNode(0, last - 1, restores.get(last), cases));
        }
        return out;
    }

    private void emitSite(int index, LabelNode restore) {
        Site site = plan.sites().get(index);
        FrameCode frame = new FrameCode(site, plan.continuation());
        LabelNode arm = new LabelNode();
        LabelNode save = new LabelNode();
        code.insertBefore(site.call(), arming(site, arm));
        code.insert(site.call(), jumpIf("returned", save, site.after()));

        code.add(Lines.start(site.line()));
        code.add(target(restore, withContinuation(plan.entry())));
        code.add(frame.restore());
        code.add(new JumpInsnNode(Opcodes.GOTO, arm));

        code.add(target(save, site.after()));
        code.add(frame.save());
        if (plan.savesSiteId()) {
            code.add(loadContinuation());
            code.add(new InvokeDynamicInsnNode(
                    plan.method().name, "()I", Spi.SITE, sourceFile, site.line(), index, site.savedInts()));
            code.add(Spi.call("pushInt", "(I)V"));
        }
        Type result = Type.getReturnType(plan.method().desc);
        if (result.getSort() != Type.VOID) {
            code.add(VerifierType.of(result).dummy());
        }
        code.add(new InsnNode(result.getOpcode(Opcodes.IRETURN)));
    }

    private InsnList arming(Site site, LabelNode arm) {
        InsnList out = new InsnList();
        Site.Receiver receiver = site.receiver();
        if (receiver != null && receiver.spare()) {
            out.add(copyReceiver(site.arguments(), receiver.local()));
        }
        LabelNode call = new LabelNode();
        out.add(skipIfPlain(call));
        if (!surelyWoven.test(site.call()) || !site.doubtfulCasts().isEmpty()) {
            out.add(askWhetherWoven(site));
            out.add(new JumpInsnNode(Opcodes.IFEQ, call));
        }
        out.add(target(arm, site.before()));
        out.add(loadContinuation());
        out.add(Tokens.leaveFor(site.call()));
        out.add(target(call, site.before()));
        return out;
    }

    /** Sets the arguments aside, in the locals above the receiver's, to reach the receiver under them. */
    private static InsnList copyReceiver(List<VerifierType> arguments, int local) {
        InsnList out = new InsnList();
        out.add(new InsnNode(Opcodes.DUP));
        out.add(new VarInsnNode(Opcodes.ASTORE, local));
        int spare = local + 1;
        for (VerifierType argument : arguments) {
            out.insert(argument.store(spare));
            out.add(argument.load(spare));
            spare += argument.size();
        }
        return out;
    }

    private static InsnList askWhetherWoven(Site site) {
        InsnList out = new InsnList();
        MethodInsnNode call = site.call();
        Handle bootstrap = call.getOpcode() == Opcodes.INVOKESTATIC ? Spi.STATIC_CALL : Spi.SPECIAL_CALL;
        String descriptor = "()Z";
        if (site.receiver() != null && call.getOpcode() != Opcodes.INVOKESPECIAL) {
            bootstrap = Spi.VIRTUAL_CALL;
            descriptor = "(Ljava/lang/Object;)Z";
            out.add(new VarInsnNode(Opcodes.ALOAD, site.receiver().local()));
        }
        String casts = String.join(".", site.doubtfulCasts());
        out.add(new InvokeDynamicInsnNode(
                call.name, descriptor, bootstrap, Type.getObjectType(call.owner), call.desc, casts));
        return out;
    }

    /** javac lets a {@code finally} handler cover its own start. The added call stays out of that range, lest it loop. */
    private void openHandler(LabelNode handler) {
        AbstractInsnNode frame = handler;
        while (!(frame instanceof FrameNode)) {
            frame = frame.getNext();
        }
        LabelNode body = new LabelNode();
        InsnList out = skipIfPlain(body);
        out.add(onContinuation("caught", "()V"));
        out.add(target(body, TypeState.of((FrameNode) frame)));
        code.insert(frame, out);

        List<TryCatchBlockNode> blocks = plan.method().tryCatchBlocks;
        for (int i = 0; i < blocks.size(); i++) {
            TryCatchBlockNode block = blocks.get(i);
            if (block.handler == handler && block.start == handler) {
                block.start = body;
            } else if (block.handler == handler && covers(block, handler)) {
                blocks.add(i + 1, new TryCatchBlockNode(body, block.end, handler, block.type));
                block.end = handler;
            }
        }
    }

    private boolean covers(TryCatchBlockNode block, LabelNode label) {
        int at = code.indexOf(label);
        return code.indexOf(block.start) < at && at < code.indexOf(block.end);
    }

    /** Where an added frame and one of the compiler's fall on one instruction, the compiler's holds for more paths. */
    private void dropShadowedFrames() {
        FrameNode pending = null;
        for (AbstractInsnNode node : code.toArray()) {
            if (node instanceof FrameNode frame) {
                if (pending != null) {
                    code.remove(pending);
                }
                pending = frame;
            } else if (node.getOpcode() >= 0) {
                pending = null;
            }
        }
    }

    /** {@code if (k != null && k.test()) goto taken;} */
    private InsnList jumpIf(String test, LabelNode taken, TypeState state) {
        LabelNode next = new LabelNode();
        InsnList out = skipIfPlain(next);
        out.add(onContinuation(test, "()Z"));
        out.add(new JumpInsnNode(Opcodes.IFNE, taken));
        out.add(target(next, state));
        return out;
    }

    private InsnList skipIfPlain(LabelNode to) {
        InsnList out = new InsnList();
        out.add(loadContinuation());
        out.add(new JumpInsnNode(Opcodes.IFNULL, to));
        return out;
    }

    private InsnList onContinuation(String name, String descriptor) {
        InsnList out = new InsnList();
        out.add(loadContinuation());
        out.add(Spi.call(name, descriptor));
        return out;
    }

    private AbstractInsnNode loadContinuation() {
        return new VarInsnNode(Opcodes.ALOAD, plan.continuation());
    }

    private TypeState withContinuation(TypeState state) {
        return state.withLocal(plan.continuation(), VerifierType.CONTINUATION);
    }

    private static InsnList target(LabelNode label, TypeState state) {
        InsnList out = new InsnList();
        out.add(label);
        out.add(state.toFrame());
        return out;
    }
}
