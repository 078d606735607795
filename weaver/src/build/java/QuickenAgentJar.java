import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A step of the build, which rewrites the agent's jar so that it loads sooner. ASM ships as Java 5 classes, which the JVM
 * checks with its old, slow verifier; they get stack map frames. Tables of local variables are dropped, and nothing is
 * compressed.
 */
final class QuickenAgentJar {
    private QuickenAgentJar() {}

    public static void main(String[] arguments) throws IOException {
        Path jar = Path.of(arguments[0]);
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        try (ZipFile in = new ZipFile(jar.toFile());
                URLClassLoader classes = new URLClassLoader(new URL[] {jar.toUri().toURL()});
                ZipOutputStream out = new ZipOutputStream(result)) {
            for (ZipEntry entry : Collections.list(in.entries())) {
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                store(entry, entry.getName().endsWith(".class") ? quickened(bytes, classes) : bytes, out);
            }
        }
        Files.write(jar, result.toByteArray());
    }

    private static byte[] quickened(byte[] classFile, ClassLoader classes) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, 0);
        for (MethodNode method : type.methods) {
            method.localVariables = null;
        }
        type.version = Math.max(type.version & 0xFFFF, Opcodes.V1_8);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected ClassLoader getClassLoader() {
                return classes;
            }
        };
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void store(ZipEntry original, byte[] bytes, ZipOutputStream out) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        ZipEntry entry = new ZipEntry(original.getName());
        entry.setTime(original.getTime());
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(checksum.getValue());
        out.putNextEntry(entry);
        out.write(bytes);
    }
}
