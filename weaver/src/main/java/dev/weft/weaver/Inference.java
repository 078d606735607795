package dev.weft.weaver;

import java.io.IOException;
import java.util.HashSet;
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
        Set<Callee> callees = suspendableIn(source, new HashSet<>());
        return (call, declared) -> callees.contains(Callee.of(call, hierarchy))
                || (declared && hierarchy.isFunctionalMethod(call.owner, call.name + call.desc));
    }

    /** @param open the sources whose results wait for this one; it cuts a cycle between sources */
    private Set<Callee> suspendableIn(CodeSource source, Set<CodeSource> open) {
        if (!open.add(source)) {
            return Set.of();
        }
        Set<Callee> result = suspendable.get(source, unknown -> infer(unknown, open));
        open.remove(source);
        return result;
    }

    private Set<Callee> infer(CodeSource source, Set<CodeSource> open) {
        CallGraph graph = new CallGraph(hierarchy);
        graph.seed(Callee.SUSPEND);
        for (CodeSource dependency : sources.dependencies(source)) {
            if (sources.reachesWeft(dependency)) {
                for (Callee callee : suspendableIn(dependency, open)) {
                    // One library's Runnable that waits must not make every other library's Runnable.run() a site.
                    if (!CodeSource.JDK.contains(callee.owner())) {
                        graph.seed(callee);
                    }
                }
            }
        }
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
        return graph.suspendable();
    }
}
