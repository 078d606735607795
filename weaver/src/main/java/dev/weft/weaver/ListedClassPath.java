package dev.weft.weaver;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The class path of a build: the JDK, the classes to weave, then their dependencies. */
final class ListedClassPath implements ClassPath, Closeable {
    private final List<CodeSource> sources = new ArrayList<>();

    ListedClassPath(CodeSource own) {
        sources.add(JdkSource.INSTANCE);
        sources.add(own);
    }

    /** Appends a folder or a jar. As with the JVM, an entry that does not exist is ignored. */
    void add(Path entry) {
        try {
            if (Files.exists(entry)) {
                sources.add(CodeSource.open(entry));
            }
        } catch (IOException e) {
            throw new WeavingException(entry, "cannot be read as a jar: " + e.getMessage(), e);
        }
    }

    @Override
    public @Nullable CodeSource sourceOf(String className) {
        for (CodeSource source : sources) {
            if (source.contains(className)) {
                return source;
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        for (CodeSource source : sources) {
            source.close();
        }
    }
}
