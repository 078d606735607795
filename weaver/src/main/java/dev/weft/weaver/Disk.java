package dev.weft.weaver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.stream.Stream;

/** The file operations of a build. Each fails with a {@link WeavingException} that names the file and the cause. */
final class Disk {
    private Disk() {}

    static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw WeavingException.ofFileSystem(file, "cannot be read", e);
        }
    }

    static void createFolder(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw WeavingException.ofFileSystem(folder, "cannot be written", e);
        }
    }

    /** Deletes the files of a folder, if there is one, that have the suffix and are not to be kept. */
    static void deleteStale(Path folder, String suffix, Set<Path> kept) {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(suffix) && !kept.contains(file)) {
                    Files.delete(file);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw WeavingException.ofFileSystem(folder, "cannot be tidied", e);
        }
    }

    /** Atomically, so that a run that is cut short leaves no file half written. */
    static void replace(Path file, byte[] bytes) {
        Path draft = file.resolveSibling(file.getFileName() + ".weaving");
        try {
            Files.write(draft, bytes);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException stuck) {
                e.addSuppressed(stuck);
            }
            throw WeavingException.ofFileSystem(file, "cannot be written", e);
        }
    }
}
