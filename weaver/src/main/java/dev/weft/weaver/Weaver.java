package dev.weft.weaver;

import org.jspecify.annotations.Nullable;

/** Weaves the classes of one class path. Safe for concurrent use. */
final class Weaver {
    private final Hierarchy hierarchy;
    private final SourceGraph sources;
    private final Inference inference;

    Weaver(ClassPath classPath) {
        hierarchy = new Hierarchy(classPath);
        sources = new SourceGraph(classPath);
        inference = new Inference(hierarchy, sources);
    }

    /** Whether the source's classes are to be woven, or at least marked as seen. */
    boolean usesWeft(CodeSource source) {
        return sources.reachesWeft(source);
    }

    Summary summarise(CodeSource woven) {
        return new Summary(
                sources.namesOfDependencies(woven),
                inference.suspendableIn(woven).all());
    }

    boolean knows(String className) {
        return hierarchy.header(className) != null;
    }

    /** The nearest of a class and its super classes that is absent or unreadable, if any. */
    @Nullable
    String firstUnknownFrom(String className) {
        String next = className;
        for (ClassHeader type : hierarchy.lineage(className)) {
            if (type.name().equals(next)) {
                next = type.superName();
            }
        }
        return next == null || knows(next) ? null : next;
    }

    /** ASM checks little as it reads, so damage can show as almost any exception, and late. */
    WovenClass weave(Object file, byte[] bytes, CodeSource source) {
        Waits waits = inference.waitsIn(source);
        try {
            return ClassWeaver.weave(file, StubEmbedder.embedIn(file, bytes, hierarchy), hierarchy, waits);
        } catch (WeavingException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            throw new WeavingException(file, "the class file is corrupt, or else the weaver is at fault: " + e, e);
        }
    }
}
