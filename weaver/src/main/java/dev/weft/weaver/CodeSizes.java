package dev.weft.weaver;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;

/** Reads the length of each method's code from a class file (JVMS 4.1 and 4.7.3). ASM can only estimate it. */
final class CodeSizes {
    private CodeSizes() {}

    /** The sizes in bytes, by name and descriptor. */
    static Map<String, Integer> of(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        Map<String, Integer> sizes = new HashMap<>();
        int interfaces = reader.header + 6;
        int fields = interfaces + 2 + 2 * reader.readUnsignedShort(interfaces);
        int methods = readMembers(reader, fields, new HashMap<>());
        readMembers(reader, methods, sizes);
        return sizes;
    }

    /** Gives the offset after the table. */
    private static int readMembers(ClassReader reader, int table, Map<String, Integer> sizes) {
        char[] buffer = new char[reader.getMaxStringLength()];
        int at = table + 2;
        for (int members = reader.readUnsignedShort(table); members > 0; members--) {
            String signature = reader.readUTF8(at + 2, buffer) + reader.readUTF8(at + 4, buffer);
            int attributes = reader.readUnsignedShort(at + 6);
            for (at += 8; attributes > 0; attributes--) {
                if ("Code".equals(reader.readUTF8(at, buffer))) {
                    sizes.put(signature, reader.readInt(at + 10));
                }
                at += 6 + reader.readInt(at + 2);
            }
        }
        return at;
    }
}
