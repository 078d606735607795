package dev.weft.weaver;

import org.objectweb.asm.ClassReader;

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

    /** Whether a weaver of any version has been here. Such a class is never woven again. */
    static boolean isWoven(Object file, byte[] bytes) {
        return ClassFiles.mentions(bytes, Spi.WOVEN)
                && WovenMark.on(ClassFiles.parse(file, bytes, ClassReader.SKIP_CODE)) != null;
    }

    /** Whether the source's classes are to be woven, or at least marked as seen. */
    boolean usesWeft(CodeSource source) {
        return sources.reachesWeft(source);
    }

    boolean knows(String className) {
        return hierarchy.header(className) != null;
    }

    WovenClass weave(Object file, byte[] bytes, CodeSource source) {
        return ClassWeaver.weave(
                file, StubEmbedder.embedIn(file, bytes, hierarchy), hierarchy, inference.waitsIn(source));
    }
}
