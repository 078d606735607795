package dev.weft.weaver;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** A jar, or the folder in it that {@code prefix} names. */
final class JarSource implements CodeSource {
    private final JarFile jar;
    private final String prefix;

    JarSource(JarFile jar, String prefix) {
        this.jar = jar;
        this.prefix = prefix;
    }

    @Override
    public List<String> classNames() {
        List<String> files = new ArrayList<>();
        for (JarEntry entry : entries()) {
            if (entry.getName().startsWith(prefix)) {
                files.add(entry.getName().substring(prefix.length()));
            }
        }
        return ClassFiles.classesAmong(files);
    }

    @Override
    public boolean contains(String className) {
        return entryOf(className) != null;
    }

    @Override
    public byte[] read(String className) throws IOException {
        JarEntry entry = entryOf(className);
        if (entry == null) {
            throw new IOException(this + " has no class " + className);
        }
        return read(entry);
    }

    @Override
    public @Nullable Summary summary() throws IOException {
        long fingerprint = 0;
        for (JarEntry entry : entries()) {
            String file = entry.getName();
            if (file.startsWith(prefix) && ClassFiles.isClass(file)) {
                fingerprint += Summary.shareOf(file.substring(prefix.length()), entry.getCrc());
            }
        }
        JarEntry entry = jar.getJarEntry(prefix + Summary.pathFor(fingerprint));
        return entry == null ? null : Summary.read(read(entry));
    }

    private List<JarEntry> entries() {
        return jar.isMultiRelease() ? jar.versionedStream().toList() : Collections.list(jar.entries());
    }

    private byte[] read(JarEntry entry) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            return in.readAllBytes();
        }
    }

    private @Nullable JarEntry entryOf(String className) {
        return jar.getJarEntry(prefix + className + ClassFiles.SUFFIX);
    }

    @Override
    public void close() throws IOException {
        jar.close();
    }

    @Override
    public String toString() {
        return jar.getName();
    }
}
