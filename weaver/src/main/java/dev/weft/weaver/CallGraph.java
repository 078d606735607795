package dev.weft.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * How waiting spreads through one code source: from a callee to its callers, and from a method or a lambda to the
 * declarations that it implements.
 */
final class CallGraph {
    private record Call(Callee named, Callee caller) {}

    private final Hierarchy hierarchy;
    private final Multimap<Callee, Callee> spreadsTo = new Multimap<>();

    /** What each callee implements. The super types are read only if it turns out to wait, which few do. */
    private final Multimap<Callee, Callee> implementations = new Multimap<>();

    /** Calls by signature. Resolving one reads its owner and its super types, so that waits until a namesake waits. */
    private final Multimap<String, Call> unresolved = new Multimap<>();

    /** One copy of each name. The graph of a large source outlives many collections, each of which must move it. */
    private final Map<String, String> names = new HashMap<>();

    private final Set<String> signatures = new HashSet<>();
    private final Set<Callee> seeds = new HashSet<>();

    CallGraph(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    void seed(Callee callee) {
        seeds.add(callee);
    }

    void add(byte[] classFile) {
        // A woven class lists its woven methods, so its code matters only for the lambdas in it.
        boolean needsCode = !ClassFiles.isWoven(classFile) || ClassFiles.mentions(classFile, Spi.WOVEN_LAMBDA);
        int options = ClassReader.SKIP_DEBUG | (needsCode ? ClassReader.SKIP_FRAMES : ClassReader.SKIP_CODE);
        ClassNode type = ClassFiles.toTree(ClassFiles.consult(classFile), options);
        WovenMark mark = WovenMark.on(type);
        Marks marks = new Marks(type);
        for (MethodNode method : type.methods) {
            Callee body = Callee.body(type.name, shared(method.name + method.desc));
            boolean declared = Annotations.isDeclaredSuspendable(type, method);
            if (MethodRole.of(type, method) == MethodRole.ORDINARY && mark == null && !declared) {
                addCalls(method, body, marks.cover(method));
            }
            if ((declared && !method.name.startsWith("<")) || (mark != null && mark.lists(body.signature()))) {
                seed(body);
            }
            if ((method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0 && !method.name.startsWith("<")) {
                addImplementation(body, type.name, body.signature());
            }
            if ((method.access & Opcodes.ACC_ABSTRACT) != 0) {
                addRedeclaration(body);
            }
            addLambdas(method, marks.cover(method));
        }
        addInheritedImplementations(type);
        for (String signature : StubPlan.waitsOf(type, hierarchy)) {
            addImplementation(Callee.SUSPEND, type.name, signature);
        }
    }

    /** Those of all the callees from which waiting can spread here. */
    Set<String> signatures() {
        return signatures;
    }

    /** The seeds and all that they spread to. */
    Set<Callee> suspendable() {
        Set<Callee> reached = new HashSet<>(seeds);
        List<Callee> inOrder = new ArrayList<>(seeds);
        for (int done = 0; done < inOrder.size(); done++) {
            for (Callee next : spreadFrom(inOrder.get(done))) {
                if (reached.add(next)) {
                    inOrder.add(next);
                }
            }
        }
        return reached;
    }

    private List<Callee> spreadFrom(Callee callee) {
        for (Call call : unresolved.remove(callee.signature())) {
            spread(call.named().resolved(hierarchy), call.caller());
        }
        List<Callee> next = new ArrayList<>(spreadsTo.get(callee));
        for (Callee method : implementations.get(callee)) {
            for (ClassHeader ancestor : hierarchy.lineage(method.owner())) {
                if (ancestor.declaresVirtual(method.signature())) {
                    next.add(Callee.dispatch(ancestor.name(), method.signature()));
                }
            }
        }
        return next;
    }

    private void addCalls(MethodNode method, Callee body, boolean marked) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call && !call.name.equals("<init>")) {
                if (marked) {
                    spread(calleeOf(call, marked), body);
                } else {
                    defer(call, body);
                }
            }
        }
    }

    private void defer(MethodInsnNode call, Callee caller) {
        String signature = shared(call.name + call.desc);
        signatures.add(signature);
        unresolved.add(signature, new Call(new Callee(shared(call.owner), signature, Callee.isVirtual(call)), caller));
    }

    private String shared(String name) {
        return Objects.requireNonNullElse(names.putIfAbsent(Objects.requireNonNull(name), name), name);
    }

    private void addLambdas(MethodNode method, boolean marked) {
        for (Lambda lambda : Lambda.allIn(method)) {
            Callee target = calleeOf(lambda.call(), marked);
            for (String implemented : lambda.interfaces()) {
                for (String signature : lambda.signatures()) {
                    addImplementation(target, implemented, signature);
                }
            }
        }
    }

    /** Under a mark, a call of a function counts as a wait whatever it lands in. */
    private Callee calleeOf(MethodInsnNode call, boolean marked) {
        return marked && hierarchy.isFunctionalMethod(call.owner, call.name + call.desc)
                ? Callee.SUSPEND
                : Callee.of(call, hierarchy);
    }

    /** A class can implement an interface with a method that it inherits from a class that knows nothing of it. */
    private void addInheritedImplementations(ClassNode type) {
        if (type.superName == null || type.superName.equals("java/lang/Object")) {
            return;
        }
        for (String implemented : type.interfaces) {
            for (ClassHeader contract : hierarchy.lineage(implemented)) {
                for (String signature : contract.methods().keySet()) {
                    ClassHeader declarer = hierarchy.declarer(type.name, signature);
                    if (contract.isInterface() && declarer != null && declarer.declaresVirtual(signature)) {
                        spread(Callee.body(declarer.name(), signature), Callee.dispatch(contract.name(), signature));
                    }
                }
            }
        }
    }

    /** An abstract method that repeats a marked one keeps its mark. */
    private void addRedeclaration(Callee method) {
        for (ClassHeader ancestor : hierarchy.lineage(method.owner())) {
            if (ancestor.declaresAbstract(method.signature())) {
                spread(Callee.body(ancestor.name(), method.signature()), method);
            }
        }
    }

    private void addImplementation(Callee implementation, String type, String signature) {
        signatures.add(implementation.signature());
        implementations.add(implementation, Callee.dispatch(type, signature));
    }

    private void spread(Callee from, Callee to) {
        signatures.add(from.signature());
        spreadsTo.add(from, to);
    }
}
