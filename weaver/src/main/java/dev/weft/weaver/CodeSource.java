package dev.weft.weaver;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Classes that were compiled together: the unit of inference. Classes go by internal name. */
interface CodeSource extends Closeable {
    /** Throws {@link WeavingException} if they cannot be listed. */
    List<String> classNames();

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
                ? new FolderSource(path)
                : new JarSource(new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version()), "");
    }
}
