package dev.weft.weaver;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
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
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites a method as its plan says, into this shape:
 *
 * <pre>{@code
 *          mode = enter(<own token>);
 *          if (mode == RESUMING) goto resume;
 *          reserve();    // only if there is such a handler as below
 *          ...
 *          if (mode == FRESH)
 * arm_n:       mode = arm(<the token of the real target, if that is woven>, mode);
 *          <the call>
 *          if (returned(mode)) goto save_n;
 *          ...
 * handler: caught(mode);
 *          ...
 * resume:  switch (popSite() & INDEX) { case n: <restore>; goto arm_n; }
 * save_n:  <save>; pushSite(<the id of site n>); return <dummy>;
 * }</pre>
 *
 * <p>The last two parts follow the original code, so no handler of this method covers them. They are given lines that
 * have run, the first and the call's, lest a coverage tool credit them to the method's last.
 */
final class MethodEmitter {
    private final MethodPlan plan;
    private final InsnList code;
    private final Tokens tokens;
    private final String sourceFile;

    private MethodEmitter(MethodPlan plan, Tokens tokens, @Nullable String sourceFile) {
        this.plan = plan;
        this.tokens = tokens;
        this.code = plan.method().instructions;
        this.sourceFile = Objects.requireNonNullElse(sourceFile, "");
    }

    static void emit(MethodPlan plan, Tokens tokens, @Nullable String sourceFile) {
        new MethodEmitter(plan, tokens, sourceFile).emit();
    }

    private void emit() {
        for (AbstractInsnNode node : code.toArray()) {
            if (node instanceof FrameNode frame) {
                code.set(frame, withMode(TypeState.of(frame)).toFrame());
            }
        }
        for (LabelNode handler : plan.handlers()) {
            openHandler(handler);
        }

        LabelNode resume = new LabelNode();
        List<LabelNode> restores = new ArrayList<>();
        while (restores.size() < plan.sites().size()) {
            restores.add(new LabelNode());
        }
        insertPrologue(resume);
        code.add(Lines.start(Lines.first(code)));
        code.add(dispatch(resume, restores));
        for (int index = 0; index < restores.size(); index++) {
            emitSite(index, restores.get(index));
        }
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
        out.add(new LdcInsnNode(tokens.of(plan.method()))); // the run time checks the place of these three
        out.add(Spi.callStatic("enter", "(I)I"));
        out.add(new InvokeDynamicInsnNode("unaltered", "(I)I", Spi.PROLOGUE));
        out.add(new InsnNode(Opcodes.DUP));
        out.add(storeMode());
        out.add(new InsnNode(Opcodes.ICONST_1));
        out.add(new JumpInsnNode(Opcodes.IF_ICMPEQ, resume));
        if (!plan.handlers().isEmpty()) {
            out.add(Spi.callStatic("reserve", "()V"));
        }
        code.insert(out);
    }

    private InsnList dispatch(LabelNode resume, List<LabelNode> restores) {
        InsnList out = new InsnList();
        out.add(resume);
        if (!plan.savesSiteId()) {
            return out; // the one site's restoring follows at once, with its own frame
        }
        out.add(withMode(plan.entry()).toFrame());
        out.add(Spi.callStatic("popSite", "()I"));
        int last = restores.size() - 1;
        if (last == 0) {
            out.add(new InsnNode(Opcodes.POP));
        } else {
            out.add(new IntInsnNode(Opcodes.SIPUSH, Spi.MAX_SITES - 1));
            out.add(new InsnNode(Opcodes.IAND));
            LabelNode[] cases = restores.subList(0, last).toArray(new LabelNode[0]);
            out.add(new TableSwitchInsnNode(0, last - 1, restores.get(last), cases));
        }
        return out;
    }

    private void emitSite(int index, LabelNode restore) {
        Site site = plan.sites().get(index);
        FrameCode frame = new FrameCode(site);
        LabelNode arm = new LabelNode();
        LabelNode save = new LabelNode();
        code.insertBefore(site.call(), arming(site, arm));
        InsnList after = withMode("returned", "(I)Z");
        after.add(new JumpInsnNode(Opcodes.IFNE, save));
        code.insert(site.call(), after);

        code.add(Lines.start(site.line()));
        code.add(target(restore, withMode(plan.entry())));
        code.add(frame.restore());
        code.add(new JumpInsnNode(Opcodes.GOTO, arm));

        code.add(target(save, site.after()));
        code.add(frame.save());
        if (plan.savesSiteId()) {
            code.add(new InvokeDynamicInsnNode(
                    plan.method().name, "()I", Spi.SITE, sourceFile, site.line(), index, site.savedInts()));
            code.add(Spi.callStatic("pushSite", "(I)V"));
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
        out.add(new VarInsnNode(Opcodes.ILOAD, plan.mode()));
        out.add(new JumpInsnNode(Opcodes.IFNE, call));
        out.add(target(arm, site.before()));
        OptionalInt known = tokens.ofTarget(site.call());
        if (known.isPresent() && site.doubtfulCasts().isEmpty()) {
            out.add(new LdcInsnNode(known.getAsInt()));
        } else {
            out.add(askForToken(site));
        }
        out.add(withMode("arm", "(II)I"));
        out.add(storeMode());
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

    private static InsnList askForToken(Site site) {
        InsnList out = new InsnList();
        MethodInsnNode call = site.call();
        Handle bootstrap = call.getOpcode() == Opcodes.INVOKESTATIC ? Spi.STATIC_CALL : Spi.SPECIAL_CALL;
        String descriptor = "()I";
        if (site.receiver() != null && call.getOpcode() != Opcodes.INVOKESPECIAL) {
            bootstrap = Spi.VIRTUAL_CALL;
            descriptor = "(Ljava/lang/Object;)I";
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
        InsnList out = withMode("caught", "(I)V");
        out.add(body);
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

    /** Calls a method of the protocol whose last argument is the mode. */
    private InsnList withMode(String name, String descriptor) {
        InsnList out = new InsnList();
        out.add(new VarInsnNode(Opcodes.ILOAD, plan.mode()));
        out.add(Spi.callStatic(name, descriptor));
        return out;
    }

    private AbstractInsnNode storeMode() {
        return new VarInsnNode(Opcodes.ISTORE, plan.mode());
    }

    private TypeState withMode(TypeState state) {
        return state.withLocal(plan.mode(), VerifierType.INT);
    }

    private static InsnList target(LabelNode label, TypeState state) {
        InsnList out = new InsnList();
        out.add(label);
        out.add(state.toFrame());
        return out;
    }
}
