import org.jspecify.annotations.NullMarked;

/** The weaver: bytecode in, bytecode out. */
@NullMarked
module dev.weft.weaver {
    requires static org.jspecify;
    requires java.instrument;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;

    exports dev.weft.weaver;
}
