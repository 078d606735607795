package dev.weft.weaver;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Input that cannot be woven, or output that cannot be written. The message names the file and the cause. */
public final class WeavingException extends RuntimeException {
    WeavingException(Object file, String problem) {
        this(file, problem, null);
    }

    WeavingException(Object file, String problem, @Nullable Throwable cause) {
        super(file + ": " + problem, cause);
    }

    static WeavingException ofFileSystem(Object file, String problem, Exception cause) {
        return new WeavingException(file, problem + ": " + inWords(cause), cause);
    }

    /** The message of the commonest failures is only a path. */
    private static String inWords(Throwable failure) {
        if (failure instanceof UncheckedIOException && failure.getCause() != null) {
            return inWords(failure.getCause());
        }
        if (failure instanceof AccessDeniedException denied) {
            return "permission is denied for " + denied.getFile();
        }
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (failure instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " is in the way";
        }
        return failure.getMessage() != null ? failure.getMessage() : failure.toString();
    }
}
