package dev.weft.weaver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Which code sources use which, read from their summaries or else from constant pools alone.
 *
 * <p>Inference looks only along these edges, never at whatever else is on the class path. That is why the agent, which
 * sees the whole application, finds what a build finds, which sees one module and its dependencies.
 */
final class SourceGraph {
    /** @param sources each with the first of its classes that is used */
    private record Uses(
            boolean weft,
            Map<CodeSource, String> sources,
            @Nullable Summary summary) {}

    private final ClassPath classPath;
    private final Memo<CodeSource, Uses> uses = new Memo<>();
    private final Memo<CodeSource, Boolean> reachesWeft = new Memo<>();
    private final Memo<CodeSource, Set<CodeSource>> reachable = new Memo<>();

    SourceGraph(ClassPath classPath) {
        this.classPath = classPath;
    }

    private List<CodeSource> dependenciesReachingWeft(CodeSource source) {
        List<CodeSource> dependencies = new ArrayList<>();
        for (CodeSource used : usesOf(source).sources().keySet()) {
            if (reachesWeft(used)) {
                dependencies.add(used);
            }
        }
        return dependencies;
    }

    /** One class of each dependency that reaches Weft, by which it can be found on another class path. */
    List<String> namesOfDependencies(CodeSource source) {
        return dependenciesReachingWeft(source).stream()
                .map(usesOf(source).sources()::get)
                .toList();
    }

    @Nullable
    Summary summaryOf(CodeSource source) {
        return usesOf(source).summary();
    }

    /** The source itself, and those that it uses and that use it, however indirectly. */
    List<CodeSource> cycleOf(CodeSource source) {
        List<CodeSource> cycle = new ArrayList<>();
        for (CodeSource other : reachableFrom(source)) {
            if (reachableFrom(other).contains(source)) {
                cycle.add(other);
            }
        }
        return cycle;
    }

    /** The source itself, and those that it uses, however indirectly, and that reach Weft. */
    Set<CodeSource> reachableFrom(CodeSource source) {
        Set<CodeSource> known = reachable.get(source);
        return known != null ? known : reachable.keep(source, collect(source, new LinkedHashSet<>()));
    }

    private Set<CodeSource> collect(CodeSource source, Set<CodeSource> found) {
        if (found.add(source)) {
            for (CodeSource next : dependenciesReachingWeft(source)) {
                collect(next, found);
            }
        }
        return found;
    }

    /** Whether the source names Weft, or uses one that does, however indirectly. Nothing in any other can wait. */
    boolean reachesWeft(CodeSource source) {
        Boolean known = reachesWeft.get(source);
        return known != null ? known : reachesWeft.keep(source, search(source, new HashSet<>()));
    }

    private boolean search(CodeSource source, Set<CodeSource> seen) {
        if (!seen.add(source)) {
            return false;
        }
        Uses used = usesOf(source);
        boolean found = used.weft();
        for (CodeSource next : used.sources().keySet()) {
            found = found || search(next, seen);
        }
        return found;
    }

    private Uses usesOf(CodeSource source) {
        Uses known = uses.get(source);
        return known != null ? known : uses.keep(source, read(source));
    }

    private Uses read(CodeSource source) {
        try {
            Summary summary = source.summary();
            if (summary != null) {
                return new Uses(true, sourcesOf(summary.dependencies()), summary);
            }
        } catch (IOException damaged) {
            // The classes say the same.
        }
        return scan(source);
    }

    private Uses scan(CodeSource source) {
        List<String> own = source.classNames();
        Set<String> referenced = new HashSet<>();
        boolean weft = false;
        for (String name : own) {
            try {
                byte[] bytes = source.read(name);
                if (ClassFiles.isResource(name, bytes)) {
                    continue;
                }
                weft = weft || ClassFiles.mentions(bytes, Spi.WEFT);
                referenced.addAll(ClassFiles.referencedClasses(ClassFiles.consult(bytes)));
            } catch (IOException | RuntimeException unreadable) {
                // It is reported if it is itself to be woven.
            }
        }
        referenced.removeAll(new HashSet<>(own));
        return new Uses(weft, sourcesOf(new TreeSet<>(referenced)), null);
    }

    private Map<CodeSource, String> sourcesOf(Collection<String> classNames) {
        Map<CodeSource, String> sources = new LinkedHashMap<>();
        for (String name : classNames) {
            CodeSource other = name.startsWith("[") ? null : classPath.sourceOf(name);
            if (other != null && other != JdkSource.INSTANCE) {
                sources.putIfAbsent(other, name);
            }
        }
        return sources;
    }
}
