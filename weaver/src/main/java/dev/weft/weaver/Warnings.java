package dev.weft.weaver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Words what the user should know about a woven class. */
final class Warnings {
    /** HotSpot interprets a method of more bytes than this for ever. */
    private static final int HUGE_METHOD_LIMIT = 8000;

    private static final String UNDER_LOCK = "under a Lock; unlock before waiting";

    /**
     * Calls of Weft's that never wait themselves. They are woven to offer others a turn, which a fiber that cannot
     * suspend skips, or because they call a function of the user's.
     */
    private static final Set<String> NO_WAITS = Set.of(
            "dev/weft/fiber/Strand.yieldNow",
            "dev/weft/fiber/FiberLocal.get",
            "dev/weft/channel/Channel.tryReceive",
            "dev/weft/channel/ReceivePort.tryReceive",
            "dev/weft/channel/SendPort.trySend",
            "dev/weft/ring/Ring.tryPublish",
            "dev/weft/ring/Ring.tryPublishAll",
            "dev/weft/actor/Actor.tryReceive",
            "dev/weft/actor/Actor.startTimer",
            "dev/weft/actor/Actor.startRepeatingTimer",
            "dev/weft/actor/Actor.cancelTimer",
            "dev/weft/actor/ActorRef.askAsync");

    private Warnings() {}

    static List<Warning> about(
            ClassNode type, Hierarchy hierarchy, List<MethodPlan> plans, byte[] original, byte[] woven) {
        List<Warning> warnings = new ArrayList<>();
        boolean mayBeHuge = woven.length > HUGE_METHOD_LIMIT && !plans.isEmpty();
        Map<String, Integer> before = mayBeHuge ? codeSizes(original) : Map.of();
        Map<String, Integer> after = mayBeHuge ? codeSizes(woven) : Map.of();
        for (MethodPlan plan : plans) {
            addPins(type, hierarchy, plan, warnings);
            if (plan.isWoven() && isHuge(plan, after) && !isHuge(plan, before)) {
                warnings.add(new Warning(
                        Warning.Kind.LIMIT,
                        Lines.place(type, plan.method(), plan.sites().get(0).line())
                                + ": weaving takes this method past the " + HUGE_METHOD_LIMIT
                                + " bytes that the JIT compiles; split the method"));
            }
        }
        return warnings.size() < 2 ? warnings : warnings.stream().distinct().toList();
    }

    private static void addPins(ClassNode type, Hierarchy hierarchy, MethodPlan plan, List<Warning> warnings) {
        for (Pin pin : plan.pins()) {
            if (pin.reason().isLimit()) {
                String place =
                        Lines.place(type, plan.method(), plan.pins().get(0).line());
                warnings.add(pins(Warning.Kind.LIMIT, place, pin.reason().advice));
            } else if (isLikelyToWait(pin.call(), hierarchy)) {
                warnings.add(
                        pins(Warning.Kind.PINS, Lines.place(type, plan.method(), pin.line()), pin.reason().advice));
            }
        }
        for (Site site : plan.sites()) {
            if (site.underLock() && isLikelyToWait(site.call(), hierarchy)) {
                warnings.add(pins(Warning.Kind.PINS, Lines.place(type, plan.method(), site.line()), UNDER_LOCK));
            }
        }
    }

    private static Warning pins(Warning.Kind kind, String place, String advice) {
        return new Warning(kind, place + ": a wait here pins its fiber, being " + advice);
    }

    /** That one {@code Runnable} of a module waits says little about the one that is called here. */
    private static boolean isLikelyToWait(MethodInsnNode call, Hierarchy hierarchy) {
        String owner = Callee.of(call, hierarchy).owner();
        return !JdkSource.INSTANCE.contains(owner) && !NO_WAITS.contains(owner + "." + call.name);
    }

    private static Map<String, Integer> codeSizes(byte[] classFile) {
        return new ClassLayout(new ClassReader(classFile)).codeSizes();
    }

    private static boolean isHuge(MethodPlan plan, Map<String, Integer> sizes) {
        return sizes.getOrDefault(plan.signature(), 0) > HUGE_METHOD_LIMIT;
    }
}
