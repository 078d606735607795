package dev.weft.weaver;

import org.jspecify.annotations.Nullable;

/** Finds the code source that a class would be loaded from. */
interface ClassPath {
    /** Gives the same object for all classes of one source, and null for a class that is absent. */
    @Nullable
    CodeSource sourceOf(String className);
}
