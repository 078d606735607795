package dev.weft.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Words what the user should know about a woven class. */
final class Warnings {
    /** HotSpot interprets a method of more bytes than this for ever. */
    private static final int HUGE_METHOD_LIMIT = 8000;

    private Warnings() {}

    static List<Warning> about(
            ClassNode type, Hierarchy hierarchy, List<MethodPlan> plans, byte[] original, byte[] woven) {
        List<Warning> warnings = new ArrayList<>();
        Map<String, Integer> before = woven.length > HUGE_METHOD_LIMIT ? codeSizes(original) : Map.of();
        for (MethodPlan plan : plans) {
            for (Pin pin : plan.pins()) {
                boolean limit = pin.reason().isLimit();
                if (!limit && isThroughJdk(pin, hierarchy)) {
                    continue;
                }
                int line = limit ? plan.pins().get(0).line() : pin.line();
                warnings.add(new Warning(
                        limit ? Warning.Kind.LIMIT : Warning.Kind.PINS,
                        Lines.place(type, plan.method(), line) + ": a wait here pins its fiber, being "
                                + pin.reason().advice));
            }
            if (plan.isWoven()
                    && before.getOrDefault(plan.signature(), Integer.MAX_VALUE) <= HUGE_METHOD_LIMIT
                    && codeSize(plan.method()) > HUGE_METHOD_LIMIT) {
                warnings.add(new Warning(
                        Warning.Kind.LIMIT,
                        Lines.place(type, plan.method(), plan.sites().get(0).line())
                                + ": weaving takes this method past the " + HUGE_METHOD_LIMIT
                                + " bytes that the JIT compiles; split the method"));
            }
        }
        return warnings.size() < 2 ? warnings : warnings.stream().distinct().toList();
    }

    /** That one {@code Runnable} of a module waits says little about the one that is called here. */
    private static boolean isThroughJdk(Pin pin, Hierarchy hierarchy) {
        return CodeSource.JDK.contains(Callee.of(pin.call(), hierarchy).owner());
    }

    private static Map<String, Integer> codeSizes(byte[] classFile) {
        Map<String, Integer> sizes = new HashMap<>();
        int options = ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES;
        for (MethodNode method : ClassFiles.toTree(new ClassReader(classFile), options).methods) {
            sizes.put(method.name + method.desc, codeSize(method));
        }
        return sizes;
    }

    private static int codeSize(MethodNode method) {
        CodeSizeEvaluator evaluator = new CodeSizeEvaluator(null);
        method.instructions.accept(evaluator);
        return evaluator.getMinSize();
    }
}
