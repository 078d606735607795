package dev.weft.weaver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the suspendable methods of each code source, from its own classes and the results for those it uses. The work
 * is in step with the source's own size: those results are only looked up, by the signatures that it mentions.
 */
final class Inference {
    /** Most calls are ruled out by their signature, with no need to read their owners. */
    private record Found(Callees own, List<Callees> ofDependencies, Hierarchy hierarchy) implements Waits {
        @Override
        public boolean mayWait(MethodInsnNode call, boolean declared) {
            String signature = call.name + call.desc;
            if (!own.withSignature(signature).isEmpty() && own.all().contains(Callee.of(call, hierarchy))) {
                return true;
            }
            for (Callees callees : ofDependencies) {
                if (!callees.withSignature(signature).isEmpty()) {
                    Callee callee = Callee.of(call, hierarchy);
                    if (callees.all().contains(callee) && isHandedOn(callee)) {
                        return true;
                    }
                }
            }
            return declared && hierarchy.isFunctionalMethod(call.owner, signature);
        }
    }

    private final Hierarchy hierarchy;
    private final SourceGraph sources;
    private final Memo<CodeSource, Callees> suspendable = new Memo<>();

    Inference(Hierarchy hierarchy, SourceGraph sources) {
        this.hierarchy = hierarchy;
        this.sources = sources;
    }

    Waits waitsIn(CodeSource source) {
        List<Callees> ofDependencies = new ArrayList<>();
        for (CodeSource used : sources.reachableFrom(source)) {
            if (used != source) {
                ofDependencies.add(suspendableIn(used));
            }
        }
        return new Found(suspendableIn(source), ofDependencies, hierarchy);
    }

    Callees suspendableIn(CodeSource source) {
        Callees known = suspendable.get(source);
        if (known != null) {
            return known;
        }
        Summary summary = sources.summaryOf(source);
        return suspendable.keep(source, summary != null ? new Callees(summary.callees()) : infer(source));
    }

    /** Sources that use each other pass their results round until none grows, so it is no matter which is asked first. */
    private Callees infer(CodeSource source) {
        Map<CodeSource, CallGraph> cycle = new LinkedHashMap<>();
        Map<CodeSource, Callees> found = new HashMap<>();
        for (CodeSource member : sources.cycleOf(source)) {
            if (sources.summaryOf(member) == null) {
                cycle.put(member, graphOf(member));
                found.put(member, new Callees(List.of()));
            }
        }
        boolean grew;
        do {
            grew = false;
            for (Map.Entry<CodeSource, CallGraph> member : cycle.entrySet()) {
                CallGraph graph = member.getValue();
                for (CodeSource used : sources.reachableFrom(member.getKey())) {
                    Callees soFar = found.get(used);
                    seed(graph, soFar != null ? soFar : suspendableIn(used));
                }
                Callees callees = new Callees(graph.suspendable());
                Callees before = Objects.requireNonNull(found.put(member.getKey(), callees));
                grew |= callees.all().size() > before.all().size();
            }
        } while (grew && cycle.size() > 1);
        for (Map.Entry<CodeSource, Callees> member : found.entrySet()) {
            suspendable.keep(member.getKey(), member.getValue());
        }
        return Objects.requireNonNull(found.get(source));
    }

    private static void seed(CallGraph graph, Callees ofDependency) {
        for (String signature : graph.signatures()) {
            for (Callee callee : ofDependency.withSignature(signature)) {
                if (isHandedOn(callee)) {
                    graph.seed(callee);
                }
            }
        }
    }

    /** One library's Runnable that waits must not make every other library's Runnable.run() a site. */
    private static boolean isHandedOn(Callee callee) {
        return !JdkSource.INSTANCE.contains(callee.owner());
    }

    private CallGraph graphOf(CodeSource source) {
        CallGraph graph = new CallGraph(hierarchy);
        graph.seed(Callee.SUSPEND);
        for (String name : source.classNames()) {
            try {
                byte[] bytes = source.read(name);
                if (!ClassFiles.isResource(name, bytes)) {
                    graph.add(bytes);
                }
            } catch (IOException | RuntimeException unreadable) {
                // It is reported if it is itself to be woven.
            }
        }
        return graph;
    }
}
