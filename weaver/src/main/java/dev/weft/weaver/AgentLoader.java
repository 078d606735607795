package dev.weft.weaver;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Defines the weaver's classes straight from the agent's jar. That jar is the last entry of the class path, so the
 * program's loader would search all the others for each of some 150 classes, before the program can start. Besides
 * them the weaver needs only the boot loader's.
 */
final class AgentLoader extends ClassLoader {
    private static final String OWN_PACKAGE = "dev.weft.weaver.";

    static {
        registerAsParallelCapable();
    }

    private final ProtectionDomain domain = Agent.class.getProtectionDomain();
    private final ZipFile jar;

    AgentLoader() throws IOException, URISyntaxException {
        super("weft-agent", null);
        jar = new ZipFile(new File(domain.getCodeSource().getLocation().toURI()));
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
