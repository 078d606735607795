package dev.weft.weaver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Reads class files. */
final class ClassFiles {
    static final String SUFFIX = ".class";

    private static final int MAGIC = 0xCAFEBABE;
    private static final int MAJOR_VERSION_OFFSET = 6;
    private static final int CONSTANT_CLASS = 7;
    private static final int NEWEST_VERSION = Opcodes.V27;
    private static final int VERSION_OF_JAVA_0 = 44;

    private ClassFiles() {}

    /** Parses a class that is to be rewritten, and so must be understood in full. */
    static ClassNode parse(Object file, byte[] bytes, int options) {
        if (bytes.length >= Integer.BYTES && ByteBuffer.wrap(bytes).getInt() != MAGIC) {
            throw new WeavingException(file, "not a class file");
        }
        if (version(bytes) > NEWEST_VERSION) {
            throw new WeavingException(
                    file,
                    "class file version %d (Java %d) is newer than this weaver knows (Java %d); upgrade Weft or compile with an older --release"
                            .formatted(
                                    version(bytes),
                                    version(bytes) - VERSION_OF_JAVA_0,
                                    NEWEST_VERSION - VERSION_OF_JAVA_0));
        }
        try {
            return toTree(new ClassReader(bytes), options);
        } catch (RuntimeException e) {
            throw new WeavingException(file, "the class file is truncated or corrupt", e);
        }
    }

    /** Opens a class that is only consulted, whatever its version, so that a newer JDK does not stop the weaver. */
    static ClassReader consult(byte[] bytes) {
        if (version(bytes) <= NEWEST_VERSION) {
            return new ClassReader(bytes);
        }
        return new ClassReader(ByteBuffer.wrap(bytes.clone())
                .putShort(MAJOR_VERSION_OFFSET, (short) NEWEST_VERSION)
                .array());
    }

    static ClassNode toTree(ClassReader reader, int options) {
        ClassNode tree = new ClassNode();
        reader.accept(tree, options);
        Objects.requireNonNull(tree.name); // ASM reads a zero index as null
        for (String implemented : tree.interfaces) {
            Objects.requireNonNull(implemented);
        }
        return tree;
    }

    /**
     * Whether a class file is only data, because no loader would look for its class at this path, given without its
     * suffix. One too damaged to tell counts as a class.
     */
    static boolean isResource(String path, byte[] bytes) {
        try {
            String name = Objects.requireNonNull(consult(bytes).getClassName());
            return !path.equals(name)
                    && !path.replaceFirst("^META-INF/versions/\\d+/", "").equals(name);
        } catch (RuntimeException damaged) {
            return false;
        }
    }

    static boolean mentions(byte[] bytes, String ascii) {
        return new String(bytes, ISO_8859_1).contains(ascii);
    }

    /** Whether a weaver of any version has been here. Such a class is never woven again. */
    static boolean isWoven(byte[] bytes) {
        try {
            return new ClassLayout(consult(bytes)).isAnnotated(Spi.WOVEN);
        } catch (RuntimeException damaged) {
            return false;
        }
    }

    /** The classes in the constant pool. */
    static List<String> referencedClasses(ClassReader reader) {
        List<String> names = new ArrayList<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0 && reader.readByte(offset - 1) == CONSTANT_CLASS) {
                names.add(Objects.requireNonNull(reader.readUTF8(offset, buffer)));
            }
        }
        return names;
    }

    /** The names of the classes that these paths hold, sorted. */
    static List<String> classesAmong(List<String> files) {
        List<String> names = new ArrayList<>();
        for (String file : files) {
            if (isClass(file)) {
                names.add(file.substring(0, file.length() - SUFFIX.length()));
            }
        }
        Collections.sort(names);
        return names;
    }

    static boolean isClass(String file) {
        return file.endsWith(SUFFIX) && !file.endsWith("module-info.class") && !file.endsWith("package-info.class");
    }

    static String packageOf(String className) {
        return className.substring(0, className.lastIndexOf('/') + 1);
    }

    private static int version(byte[] bytes) {
        return bytes.length < MAJOR_VERSION_OFFSET + Short.BYTES
                ? 0
                : (bytes[MAJOR_VERSION_OFFSET] & 0xFF) << Byte.SIZE | (bytes[MAJOR_VERSION_OFFSET + 1] & 0xFF);
    }
}
