import org.jspecify.annotations.NullMarked;

/** Supervision trees. */
@NullMarked
module dev.weft.supervision {
    requires static org.jspecify;
    requires transitive dev.weft.runtime;

    exports dev.weft.behavior;
    exports dev.weft.supervision;
}
