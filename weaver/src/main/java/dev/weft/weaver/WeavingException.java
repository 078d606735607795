package dev.weft.weaver;

import org.jspecify.annotations.Nullable;

/** Input that cannot be woven, or output that cannot be written. The message names the file and the cause. */
public final class WeavingException extends RuntimeException {
    WeavingException(Object file, String problem) {
        this(file, problem, null);
    }

    WeavingException(Object file, String problem, @Nullable Throwable cause) {
        super(file + ": " + problem, cause);
    }
}
