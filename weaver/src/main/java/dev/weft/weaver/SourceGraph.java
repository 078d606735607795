package dev.weft.weaver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which code sources use which, read from constant pools alone.
 *
 * <p>Inference looks only along these edges, never at whatever else is on the class path. That is why the agent, which
 * sees the whole application, finds what a build finds, which sees one module and its dependencies.
 */
final class SourceGraph {
    private record Uses(boolean weft, List<CodeSource> sources) {}

    private final ClassPath classPath;
    private final Memo<CodeSource, Uses> uses = new Memo<>();
    private final Memo<CodeSource, Boolean> reachesWeft = new Memo<>();
    private final Memo<CodeSource, Set<CodeSource>> reachable = new Memo<>();

    SourceGraph(ClassPath classPath) {
        this.classPath = classPath;
    }

    List<CodeSource> dependenciesReachingWeft(CodeSource source) {
        return uses.get(source, this::scan).sources().stream()
                .filter(this::reachesWeft)
                .toList();
    }

    /** The source itself, and those that it uses and that use it, however indirectly. */
    List<CodeSource> cycleOf(CodeSource source) {
        return reachableFrom(source).stream()
                .filter(other -> reachableFrom(other).contains(source))
                .toList();
    }

    private Set<CodeSource> reachableFrom(CodeSource source) {
        return reachable.get(source, start -> collect(start, new LinkedHashSet<>()));
    }

    private Set<CodeSource> collect(CodeSource source, Set<CodeSource> found) {
        if (found.add(source)) {
            dependenciesReachingWeft(source).forEach(next -> collect(next, found));
        }
        return found;
    }

    /** Whether the source names Weft, or uses one that does, however indirectly. Nothing in any other can wait. */
    boolean reachesWeft(CodeSource source) {
        return reachesWeft.get(source, start -> search(start, new HashSet<>()));
    }

    private boolean search(CodeSource source, Set<CodeSource> seen) {
        if (!seen.add(source)) {
            return false;
        }
        Uses used = uses.get(source, this::scan);
        return used.weft() || used.sources().stream().anyMatch(next -> search(next, seen));
    }

    private Uses scan(CodeSource source) {
        List<String> own = classNames(source);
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
        own.forEach(referenced::remove);
        Set<CodeSource> sources = new LinkedHashSet<>();
        for (String name : new TreeSet<>(referenced)) {
            CodeSource other = name.startsWith("[") ? null : classPath.sourceOf(name);
            if (other != null && other != CodeSource.JDK) {
                sources.add(other);
            }
        }
        return new Uses(weft, new ArrayList<>(sources));
    }

    static List<String> classNames(CodeSource source) {
        try {
            return source.classNames();
        } catch (IOException e) {
            throw new WeavingException(source, "cannot be listed: " + e, e);
        }
    }
}
