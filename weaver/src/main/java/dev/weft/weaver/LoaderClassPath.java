package dev.weft.weaver;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a class loader sees, found through its resources so that no class is loaded. Keeps the loader collectable. */
final class LoaderClassPath implements ClassPath {
    private static final String IN_JAR = "!/";

    private final WeakReference<ClassLoader> loader;
    private final ClassFinder finder;
    private final Memo<String, CodeSource> byRoot = new Memo<>();

    /** A loader is slow to find a resource. What it did not find it may yet be given, so that is asked again. */
    private final Memo<String, CodeSource> byClass = new Memo<>();

    LoaderClassPath(ClassLoader loader, ClassFinder finder) {
        this.loader = new WeakReference<>(loader);
        this.finder = finder;
    }

    @Override
    public @Nullable CodeSource sourceOf(String className) {
        if (JdkSource.INSTANCE.contains(className)) {
            return JdkSource.INSTANCE;
        }
        CodeSource known = byClass.get(className);
        URL url = known == null ? urlOf(className) : null;
        if (url == null) {
            return known;
        }
        String root = rootOf(url, className);
        CodeSource opened = byRoot.get(root);
        return byClass.keep(className, opened != null ? opened : byRoot.keep(root, open(root, url, className)));
    }

    private @Nullable URL urlOf(String className) {
        ClassLoader alive = loader.get();
        return alive == null ? null : finder.find(alive, className);
    }

    private boolean isUnder(String root, String className) {
        URL url = JdkSource.INSTANCE.contains(className) ? null : urlOf(className);
        return url != null && rootOf(url, className).equals(root);
    }

    /** Drops one segment for each of the class name's, which may be escaped in the URL, and a multi-release folder. */
    private static String rootOf(URL url, String className) {
        String text = url.toString().replace(" ", "%20"); // A hand-made URL may leave spaces unescaped.
        int end = text.lastIndexOf('/');
        for (int at = className.indexOf('/'); at >= 0; at = className.indexOf('/', at + 1)) {
            end = text.lastIndexOf('/', end - 1);
        }
        int versions = text.lastIndexOf(IN_JAR + "META-INF/versions/", end);
        return text.substring(0, versions < 0 ? end + 1 : versions + IN_JAR.length());
    }

    private CodeSource open(String root, URL member, String className) {
        try {
            int inJar = root.indexOf(IN_JAR);
            if (root.startsWith("file:")) {
                return CodeSource.open(Path.of(new URI(root)));
            }
            if (root.startsWith("jar:file:") && inJar == root.length() - IN_JAR.length()) {
                return CodeSource.open(Path.of(new URI(root.substring("jar:".length(), inJar))));
            }
            if (member.openConnection() instanceof JarURLConnection nested) {
                nested.setUseCaches(false);
                String prefix = root.substring(root.lastIndexOf(IN_JAR) + IN_JAR.length());
                return new JarSource(nested.getJarFile(), prefix);
            }
        } catch (IOException | URISyntaxException | IllegalArgumentException unlistable) {
            // The loader can still show its classes.
        }
        return new UnlistedSource(loader, className, name -> isUnder(root, name));
    }
}
