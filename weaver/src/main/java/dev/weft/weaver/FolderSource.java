package dev.weft.weaver;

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
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A folder of class files. */
final class FolderSource implements CodeSource {
    private final Path root;

    FolderSource(Path root) {
        this.root = root;
    }

    Path fileOf(String className) {
        return root.resolve(className + ClassFiles.SUFFIX);
    }

    @Override
    public List<String> classNames() {
        try {
            return ClassFiles.classesAmong(files());
        } catch (IOException e) {
            throw WeavingException.ofFileSystem(root, "cannot be listed", e);
        }
    }

    /** Passes over what cannot be entered, such as a link that loops: a class path of "." holds all sorts. */
    private List<String> files() throws IOException {
        List<String> files = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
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
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) throws IOException {
                if (failure != null && folder.equals(root)) {
                    throw failure;
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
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
