package dev.weft.weaver;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;

/** Steps through a class file's tables (JVMS 4.1), for what ASM can only estimate or would take long to reach. */
final class ClassLayout {
    private static final int ABSENT = -1;

    /** A member's flags, name and descriptor come ahead of its attributes. */
    private static final int MEMBER_HEAD = 6;

    /** An attribute's name and length come ahead of its content. */
    private static final int ATTRIBUTE_HEAD = 6;

    private final ClassReader reader;
    private final char[] buffer;
    private final int methods;

    ClassLayout(ClassReader reader) {
        this.reader = reader;
        this.buffer = new char[reader.getMaxStringLength()];
        int interfaces = reader.header + 6;
        this.methods = afterMembers(interfaces + 2 + 2 * reader.readUnsignedShort(interfaces));
    }

    /** The length of each method's code in bytes, by name and descriptor. */
    Map<String, Integer> codeSizes() {
        Map<String, Integer> sizes = new HashMap<>();
        int at = methods + 2;
        for (int left = reader.readUnsignedShort(methods); left > 0; left--) {
            int code = attribute(at + MEMBER_HEAD, "Code");
            if (code != ABSENT) {
                sizes.put(reader.readUTF8(at + 2, buffer) + reader.readUTF8(at + 4, buffer), reader.readInt(code + 4));
            }
            at = afterAttributes(at + MEMBER_HEAD);
        }
        return sizes;
    }

    /** Whether the class has this annotation, visible at run time. */
    boolean isAnnotated(String descriptor) {
        int table = attribute(afterMembers(methods), "RuntimeVisibleAnnotations");
        int at = table + 2;
        for (int left = table == ABSENT ? 0 : reader.readUnsignedShort(table); left > 0; left--) {
            if (descriptor.equals(reader.readUTF8(at, buffer))) {
                return true;
            }
            at = afterAnnotation(at);
        }
        return false;
    }

    /** The offset of the named attribute's content. */
    private int attribute(int table, String name) {
        int at = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            if (name.equals(reader.readUTF8(at, buffer))) {
                return at + ATTRIBUTE_HEAD;
            }
            at += ATTRIBUTE_HEAD + reader.readInt(at + 2);
        }
        return ABSENT;
    }

    private int afterMembers(int table) {
        int at = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            at = afterAttributes(at + MEMBER_HEAD);
        }
        return at;
    }

    private int afterAttributes(int table) {
        int at = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            at += ATTRIBUTE_HEAD + reader.readInt(at + 2);
        }
        return at;
    }

    private int afterAnnotation(int annotation) {
        int at = annotation + 4;
        for (int left = reader.readUnsignedShort(annotation + 2); left > 0; left--) {
            at = afterValue(at + 2);
        }
        return at;
    }

    private int afterValue(int value) {
        return switch (reader.readByte(value)) {
            case '@' -> afterAnnotation(value + 1);
            case '[' -> afterArray(value + 1);
            case 'e' -> value + 5;
            default -> value + 3;
        };
    }

    private int afterArray(int array) {
        int at = array + 2;
        for (int left = reader.readUnsignedShort(array); left > 0; left--) {
            at = afterValue(at);
        }
        return at;
    }
}
