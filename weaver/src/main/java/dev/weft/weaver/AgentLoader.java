package dev.weft.weaver;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Defines the weaver's classes straight from the agent's jar. That jar is the last entry of the class path, so the
 * program's loader would search all the others for each of some 150 classes, before the program can start. Besides
 * them the weaver needs only the boot loader's.
 */
final class AgentLoader extends ClassLoader {
    private static final String OWN_PACKAGE = "dev.weft.weaver.";
    private static final String ONLY_IN_AGENT_JAR = "dev/weft/weaver/asm/ClassReader.class";

    static {
        registerAsParallelCapable();
    }

    private final ProtectionDomain domain = Agent.class.getProtectionDomain();
    private final ZipFile jar;

    AgentLoader() throws IOException, URISyntaxException {
        super("weft-agent", null);
        ZipFile own = domain.getCodeSource() == null
                ? null
                : openIfAgentJar(domain.getCodeSource().getLocation());
        jar = own != null ? own : searchForAgentJar();
    }

    private static @Nullable ZipFile openIfAgentJar(URL location) throws IOException, URISyntaxException {
        File file = new File(location.toURI());
        if (!file.isFile()) {
            return null;
        }
        ZipFile candidate = new ZipFile(file);
        if (candidate.getEntry(ONLY_IN_AGENT_JAR) != null) {
            return candidate;
        }
        candidate.close();
        return null;
    }

    /** The JVM takes {@link Agent} from elsewhere if the program has the weaver as a library too. */
    private static ZipFile searchForAgentJar() throws IOException, URISyntaxException {
        URL member = ClassLoader.getSystemResource(ONLY_IN_AGENT_JAR);
        if (member != null && member.openConnection() instanceof JarURLConnection inJar) {
            return new ZipFile(new File(inJar.getJarFileURL().toURI()));
        }
        throw new IOException("the system class loader does not show the jar of Weft's agent");
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(OWN_PACKAGE)) {
            return Class.forName(name, false, null);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ZipEntry entry = jar.getEntry(name.replace('.', '/') + ClassFiles.SUFFIX);
        if (entry == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] bytes = new byte[(int) entry.getSize()];
            in.readNBytes(bytes, 0, bytes.length);
            return defineClass(name, bytes, 0, bytes.length, domain);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
