package dev.weft.weaver;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Classes that were compiled together: the unit of inference. Classes go by internal name. */
interface CodeSource extends Closeable {
    /** The running JDK, which is consulted but never searched. */
    CodeSource JDK = new Jdk();

    List<String> classNames() throws IOException;

    boolean contains(String className);

    byte[] read(String className) throws IOException;

    /** What a build recorded of exactly these classes. Only a jar can tell that without reading them all. */
    default @Nullable Summary summary() throws IOException {
        return null;
    }

    @Override
    default void close() throws IOException {}

    static CodeSource open(Path path) throws IOException {
        return Files.isDirectory(path)
                ? new Folder(path)
                : new Jar(new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version()), "");
    }

    private static List<String> classesAmong(List<String> files) {
        List<String> names = new ArrayList<>();
        for (String file : files) {
            if (isClass(file)) {
                names.add(file.substring(0, file.length() - ClassFiles.SUFFIX.length()));
            }
        }
        Collections.sort(names);
        return names;
    }

    private static boolean isClass(String file) {
        return file.endsWith(ClassFiles.SUFFIX)
                && !file.endsWith("module-info.class")
                && !file.endsWith("package-info.class");
    }

    /** A folder of class files. */
    final class Folder implements CodeSource {
        private final Path root;

        Folder(Path root) {
            this.root = root;
        }

        Path fileOf(String className) {
            return root.resolve(className + ClassFiles.SUFFIX);
        }

        /** Passes over what cannot be entered, such as a link that loops: a class path of "." holds all sorts. */
        @Override
        public List<String> classNames() throws IOException {
            List<String> files = new ArrayList<>();
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (attributes.isRegularFile()) {
                                files.add(root.relativize(file).toString().replace(File.separatorChar, '/'));
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                            return postVisitDirectory(file, failure);
                        }

                        @Override
                        public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
                                throws IOException {
                            if (failure != null && folder.equals(root)) {
                                throw failure;
                            }
                            return FileVisitResult.CONTINUE;
                        }
                    });
            return classesAmong(files);
        }

        @Override
        public boolean contains(String className) {
            return new File(root.toFile(), className + ClassFiles.SUFFIX).isFile();
        }

        @Override
        public byte[] read(String className) throws IOException {
            try (InputStream in = new FileInputStream(fileOf(className).toFile())) {
                return in.readAllBytes();
            }
        }

        @Override
        public String toString() {
            return root.toString();
        }
    }

    /** A jar, or the folder in it that {@code prefix} names. */
    final class Jar implements CodeSource {
        private final JarFile jar;
        private final String prefix;

        Jar(JarFile jar, String prefix) {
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
            return classesAmong(files);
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
                if (file.startsWith(prefix) && isClass(file)) {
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

    /** See {@link #JDK}. */
    final class Jdk implements CodeSource {
        private Jdk() {}

        @Override
        public List<String> classNames() {
            return List.of();
        }

        @Override
        public boolean contains(String className) {
            return JdkModules.holding(className) != null;
        }

        @Override
        public byte[] read(String className) throws IOException {
            Module module = JdkModules.holding(className);
            try (InputStream in = module == null ? null : module.getResourceAsStream(className + ClassFiles.SUFFIX)) {
                if (in == null) {
                    throw new IOException("the JDK has no class " + className);
                }
                return in.readAllBytes();
            }
        }
    }
}
