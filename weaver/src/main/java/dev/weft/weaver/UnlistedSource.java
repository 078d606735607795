package dev.weft.weaver;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Classes that their loader can show but not list, such as those of a program run from its source file. They are found
 * by following constant pools from the first one that was asked for.
 */
final class UnlistedSource implements CodeSource {
    private final WeakReference<ClassLoader> loader;
    private final String first;
    private final Predicate<String> isMember;

    UnlistedSource(WeakReference<ClassLoader> loader, String first, Predicate<String> isMember) {
        this.loader = loader;
        this.first = first;
        this.isMember = isMember;
    }

    @Override
    public List<String> classNames() {
        Set<String> found = new HashSet<>(List.of(first));
        Deque<String> pending = new ArrayDeque<>(found);
        while (!pending.isEmpty()) {
            for (String name : referencedBy(pending.pop())) {
                if (!found.contains(name) && contains(name)) {
                    found.add(name);
                    pending.push(name);
                }
            }
        }
        return found.stream().sorted().toList();
    }

    private List<String> referencedBy(String className) {
        try {
            return ClassFiles.referencedClasses(ClassFiles.consult(read(className)));
        } catch (IOException | RuntimeException unreadable) {
            return List.of(); // It is reported if it is itself to be woven.
        }
    }

    @Override
    public boolean contains(String className) {
        return !className.startsWith("[") && isMember.test(className);
    }

    @Override
    public byte[] read(String className) throws IOException {
        ClassLoader alive = loader.get();
        try (InputStream in = alive == null ? null : alive.getResourceAsStream(className + ClassFiles.SUFFIX)) {
            if (in == null) {
                throw new IOException("the class loader has no class " + className);
            }
            return in.readAllBytes();
        }
    }
}
