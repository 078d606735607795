package dev.weft.weaver;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the suspendable methods of each code source, from its own classes and the results for those it uses. */
final class Inference {
    private final Hierarchy hierarchy;
    private final SourceGraph sources;
    private final Memo<CodeSource, Set<Callee>> suspendable = new Memo<>();

    Inference(Hierarchy hierarchy, SourceGraph sources) {
        this.hierarchy = hierarchy;
        this.sources = sources;
    }

    Waits waitsIn(CodeSource source) {
        Set<Callee> callees = suspendableIn(source);
        return (call, declared) -> callees.contains(Callee.of(call, hierarchy))
                || (declared && hierarchy.isFunctionalMethod(call.owner, call.name + call.desc));
    }

    private Set<Callee> suspendableIn(CodeSource source) {
        return suspendable.get(source, this::infer);
    }

    /** Sources that use each other pass their results round until none grows, so it is no matter which is asked first. */
    private Set<Callee> infer(CodeSource source) {
        Map<CodeSource, CallGraph> cycle = new LinkedHashMap<>();
        sources.cycleOf(source).forEach(member -> cycle.put(member, graphOf(member)));
        Map<CodeSource, Set<Callee>> found = new HashMap<>();
        boolean grew;
        do {
            grew = false;
            for (Map.Entry<CodeSource, CallGraph> member : cycle.entrySet()) {
                CallGraph graph = member.getValue();
                for (CodeSource used : sources.dependenciesReachingWeft(member.getKey())) {
                    seed(graph, cycle.containsKey(used) ? found.getOrDefault(used, Set.of()) : suspendableIn(used));
                }
                Set<Callee> callees = graph.suspendable();
                grew |= !callees.equals(found.put(member.getKey(), callees));
            }
        } while (grew && cycle.size() > 1);
        found.forEach((member, callees) -> suspendable.get(member, unknown -> callees));
        return Objects.requireNonNull(found.get(source));
    }

    private static void seed(CallGraph graph, Set<Callee> ofDependency) {
        for (Callee callee : ofDependency) {
            // One library's Runnable that waits must not make every other library's Runnable.run() a site.
            if (!CodeSource.JDK.contains(callee.owner())) {
                graph.seed(callee);
            }
        }
    }

    private CallGraph graphOf(CodeSource source) {
        CallGraph graph = new CallGraph(hierarchy);
        graph.seed(Callee.SUSPEND);
        for (String name : SourceGraph.classNames(source)) {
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
