package dev.weft.weaver;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.ProtectionDomain;

/**
 * Defines the weaver's classes straight from the agent's jar. That jar is the last entry of the class path, so the
 * program's loader would search all the others for each of some 150 classes, before the program can start.
 */
final class AgentLoader extends ClassLoader {
    private static final String OWN_PACKAGE = "dev.weft.weaver.";

    static {
        registerAsParallelCapable();
    }

    private final ProtectionDomain domain = Agent.class.getProtectionDomain();
    private final CodeSource home;

    AgentLoader() throws IOException, URISyntaxException {
        super("weft-agent", Agent.class.getClassLoader());
        home = CodeSource.open(Path.of(domain.getCodeSource().getLocation().toURI()));
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(OWN_PACKAGE)) {
            return Class.forName(name, false, getParent());
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = home.read(name.replace('.', '/'));
            return defineClass(name, bytes, 0, bytes.length, domain);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
