package dev.weft.weaver;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.ModuleNode;

/** Lets a module read the run time that its woven code calls, even if it reaches Weft only through another module. */
final class ModuleInfo {
    static final String NAME = "module-info";

    private ModuleInfo() {}

    /** Adds {@code requires static}, which gives readability and changes nothing about what is resolved. */
    static byte[] readingWeft(Object file, byte[] descriptor) {
        ClassNode type = ClassFiles.parse(file, descriptor, 0);
        ModuleNode module = type.module;
        if (module == null
                || module.name.equals(Spi.MODULE)
                || (module.requires != null
                        && module.requires.stream().anyMatch(required -> required.module.equals(Spi.MODULE)))) {
            return descriptor;
        }
        module.visitRequire(Spi.MODULE, Opcodes.ACC_STATIC_PHASE, null);
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
