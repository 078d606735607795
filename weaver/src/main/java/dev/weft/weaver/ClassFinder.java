package dev.weft.weaver;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks a class loader where a class file is, with a short cut for the JDK's system loader. That one searches each of the
 * JDK's modules before the class path, which is slow in a cold JVM, and in vain for a class outside their packages.
 */
final class ClassFinder {
    private final ClassLoader system;
    private final URLClassLoader classPathAlone;

    /** @param classPath where {@code system} looks first; empty if that is not known */
    ClassFinder(ClassLoader system, String classPath) {
        this.system = system;
        this.classPathAlone = new URLClassLoader(urlsOf(classPath), null);
    }

    /** Must be called before the program starts, which may change the property. */
    static ClassFinder forThisJvm() {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        boolean plain = system.getClass().getClassLoader() == null && JdkModules.fillBootLayer();
        return new ClassFinder(system, plain ? System.getProperty("java.class.path", "") : "");
    }

    @Nullable
    URL find(ClassLoader loader, String className) {
        String file = className + ClassFiles.SUFFIX;
        URL url = loader == system ? classPathAlone.findResource(file) : null;
        return url != null ? url : loader.getResource(file);
    }

    private static URL[] urlsOf(String classPath) {
        List<URL> urls = new ArrayList<>();
        try {
            for (String entry : classPath.isEmpty() ? new String[0] : classPath.split(File.pathSeparator, -1)) {
                urls.add(new File(entry).getCanonicalFile().toURI().toURL());
            }
        } catch (IOException badEntry) {
            // The loader is asked for what lies beyond it.
        }
        return urls.toArray(new URL[0]);
    }
}
