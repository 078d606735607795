package dev.weft.weaver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32;

/** The place of the {@link Summary} in a folder that is woven in place. */
final class SummaryFile {
    private final Path folder;
    private final Path file;

    /** @param classes what the folder holds once it is woven */
    SummaryFile(Path root, CodeSource classes) {
        folder = root.resolve(Summary.FOLDER);
        long fingerprint = 0;
        try {
            for (String name : classes.classNames()) {
                CRC32 checksum = new CRC32();
                checksum.update(classes.read(name));
                fingerprint += Summary.shareOf(name + ClassFiles.SUFFIX, checksum.getValue());
            }
        } catch (IOException e) {
            throw WeavingException.ofFileSystem(root, "cannot be read", e);
        }
        file = root.resolve(Summary.pathFor(fingerprint));
    }

    /** Does not touch a file that says the same. */
    void write(Summary summary) {
        byte[] bytes = summary.toBytes();
        if (!Files.isRegularFile(file) || !Arrays.equals(bytes, Disk.read(file))) {
            Disk.createFolder(folder);
            Disk.replace(file, bytes);
        }
    }

    /** Deletes the summaries of what the folder held before, and nothing else. */
    void dropOthers() {
        Disk.deleteStale(folder, Summary.SUFFIX, Set.of(file));
    }
}
