package dev.weft.weaver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The compiler's output for the classes that were woven in place, kept so that the next run can weave them afresh when
 * their callees have changed.
 *
 * <p>Each is filed under a hash of the woven class. So a class that was recompiled since, or that another tool has
 * changed, has no original here and is taken as it is.
 */
final class Originals {
    private static final String SUFFIX = ".unwoven";

    private final @Nullable Path folder;
    private final Set<Path> inUse = new HashSet<>();

    /** @param folder null to keep none */
    Originals(@Nullable Path folder) {
        this.folder = folder;
    }

    /** What the class was woven from, or else the class itself. */
    byte[] of(byte[] current) {
        Path file = folder == null ? null : fileFor(folder, current);
        return file != null && Files.isRegularFile(file) ? Disk.read(file) : current;
    }

    /** Must come before the woven class is written, so that a run that is cut short loses no original. */
    void keep(byte[] original, byte[] woven) {
        if (folder == null) {
            return;
        }
        Path file = fileFor(folder, woven);
        if (inUse.isEmpty()) {
            Disk.createFolder(folder);
        }
        if (inUse.add(file) && !Files.isRegularFile(file)) {
            Disk.replace(file, original);
        }
    }

    /** Deletes the originals that this run did not keep, and nothing else. */
    void dropOthers() {
        if (folder != null) {
            Disk.deleteStale(folder, SUFFIX, inUse);
        }
    }

    private static Path fileFor(Path folder, byte[] woven) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(woven);
            return folder.resolve(HexFormat.of().formatHex(hash) + SUFFIX);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
