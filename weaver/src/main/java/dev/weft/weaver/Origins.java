package dev.weft.weaver;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.objectweb.asm.tree.analysis.Value;

/**
 * Finds the values that need no saving: constants, final fields of {@code this}, and operands that still equal the local
 * they were loaded from.
 */
final class Origins {
    private final List<Frame<Tracked>> frames;

    /** @param fixed the fields that can be read again from local 0, with the same result */
    Origins(String owner, MethodNode method, Predicate<FieldInsnNode> fixed) {
        Analyzer<Tracked> analyzer = new Analyzer<>(new Tracker(fixed)) {
            @Override
            protected Frame<Tracked> newFrame(int locals, int stack) {
                return new TrackingFrame(locals, stack);
            }

            @Override
            protected Frame<Tracked> newFrame(Frame<? extends Tracked> frame) {
                return newFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
            }
        };
        try {
            frames = Arrays.asList(analyzer.analyze(owner, method));
        } catch (AnalyzerException e) {
            throw new IllegalArgumentException("invalid code in " + method.name + ": " + e.getMessage(), e);
        }
    }

    Origin ofLocal(int at, int local) {
        return frames.get(at).getLocal(local).origin();
    }

    Origin ofOperand(int at, int index) {
        return frames.get(at).getStack(index).origin();
    }

    /** A value, and the instruction that is sure to have pushed it if that is a constant or a load. */
    private record Tracked(BasicValue basic, @Nullable AbstractInsnNode source) implements Value {
        static @Nullable Tracked unknown(@Nullable BasicValue basic) {
            return basic == null ? null : new Tracked(basic, null);
        }

        Tracked forgotten() {
            return new Tracked(basic, null);
        }

        Origin origin() {
            if (source instanceof VarInsnNode load) {
                return new Origin.Copy(load.var);
            }
            if (source instanceof FieldInsnNode read) {
                return new Origin.OwnField(read);
            }
            return source == null ? Origin.SAVED : new Origin.Constant(source);
        }

        @Override
        public int getSize() {
            return basic.getSize();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Tracked that && basic.equals(that.basic) && source == that.source;
        }

        @Override
        public int hashCode() {
            return basic.hashCode();
        }
    }

    private static final class Tracker extends Interpreter<Tracked> {
        private final BasicInterpreter basic = new BasicInterpreter();
        private final Predicate<FieldInsnNode> fixed;

        Tracker(Predicate<FieldInsnNode> fixed) {
            super(Opcodes.ASM9);
            this.fixed = fixed;
        }

        @Override
        public Tracked newOperation(AbstractInsnNode instruction) throws AnalyzerException {
            boolean constant = instruction.getOpcode() <= Opcodes.SIPUSH
                    || (instruction instanceof LdcInsnNode ldc
                            && (ldc.cst instanceof Number || ldc.cst instanceof String));
            return new Tracked(basic.newOperation(instruction), constant ? instruction : null);
        }

        @Override
        public Tracked copyOperation(AbstractInsnNode instruction, Tracked value) {
            if (!(instruction instanceof VarInsnNode)) {
                return value;
            }
            if (instruction.getOpcode() < Opcodes.ISTORE) {
                return new Tracked(value.basic(), instruction);
            }
            return value.source() instanceof VarInsnNode ? value.forgotten() : value;
        }

        @Override
        public Tracked merge(Tracked old, Tracked incoming) {
            return old.equals(incoming) ? old : new Tracked(basic.merge(old.basic(), incoming.basic()), null);
        }

        @Override
        public @Nullable Tracked newValue(@Nullable Type type) {
            return Tracked.unknown(basic.newValue(type));
        }

        @Override
        public @Nullable Tracked unaryOperation(AbstractInsnNode instruction, Tracked value) throws AnalyzerException {
            BasicValue result = basic.unaryOperation(instruction, value.basic());
            boolean ofThis = value.source() instanceof VarInsnNode load && load.var == 0;
            return ofThis && instruction.getOpcode() == Opcodes.GETFIELD && fixed.test((FieldInsnNode) instruction)
                    ? new Tracked(result, instruction)
                    : Tracked.unknown(result);
        }

        @Override
        public @Nullable Tracked binaryOperation(AbstractInsnNode instruction, Tracked left, Tracked right)
                throws AnalyzerException {
            return Tracked.unknown(basic.binaryOperation(instruction, left.basic(), right.basic()));
        }

        @Override
        public @Nullable Tracked ternaryOperation(AbstractInsnNode store, Tracked array, Tracked index, Tracked value) {
            return null;
        }

        @Override
        public @Nullable Tracked naryOperation(AbstractInsnNode instruction, List<? extends Tracked> values)
                throws AnalyzerException {
            return Tracked.unknown(basic.naryOperation(instruction, List.of()));
        }

        @Override
        public void returnOperation(AbstractInsnNode instruction, Tracked value, Tracked expected) {}
    }

    /** Forgets that an operand copies a local once that local is overwritten. */
    private static final class TrackingFrame extends Frame<Tracked> {
        TrackingFrame(int locals, int stack) {
            super(locals, stack);
        }

        @Override
        public void execute(AbstractInsnNode instruction, Interpreter<Tracked> interpreter) throws AnalyzerException {
            super.execute(instruction, interpreter);
            if (instruction instanceof IincInsnNode increment) {
                forgetCopiesOf(increment.var);
            } else if (instruction instanceof VarInsnNode access && access.getOpcode() >= Opcodes.ISTORE) {
                forgetCopiesOf(access.var);
            }
        }

        private void forgetCopiesOf(int local) {
            for (int i = 0; i < getStackSize(); i++) {
                if (getStack(i).source() instanceof VarInsnNode load && load.var == local) {
                    setStack(i, getStack(i).forgotten());
                }
            }
        }
    }
}
