package dev.weft.weaver;

import java.lang.System.Logger.Level;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Weaves each class that its loader can show the source of. A class that cannot be woven is loaded as it is. */
final class LoadTimeWeaver implements ClassFileTransformer {
    private static final String OWN_PACKAGE = "dev/weft/weaver/";

    private record View(ClassPath classPath, Weaver weaver) {}

    private final Instrumentation instrumentation;
    private final ClassFinder finder = ClassFinder.forThisJvm();
    private final Map<ClassLoader, View> views = Collections.synchronizedMap(new WeakHashMap<>());

    /** What another agent loaded first. Weaving may add methods, so the JVM would refuse to retransform them. */
    private final Set<Class<?>> loadedEarlier = Collections.newSetFromMap(new IdentityHashMap<>());

    LoadTimeWeaver(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (type.getClassLoader() != null) {
                loadedEarlier.add(type);
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || name == null || name.startsWith(OWN_PACKAGE) || JdkSource.INSTANCE.contains(name)) {
            return null;
        }
        if (loadedEarlier.contains(redefined)) {
            return null;
        }
        try {
            return weave(module, loader, name, bytes);
        } catch (WeavingException e) {
            warn(e.getMessage() + " (the class stays unwoven)");
        } catch (RuntimeException | Error e) {
            // The JVM would drop it without a word.
            warn(name + ClassFiles.SUFFIX + ": cannot be woven: " + e);
        }
        return null;
    }

    private byte @Nullable [] weave(Module module, ClassLoader loader, String name, byte[] bytes) {
        if (ClassFiles.isWoven(bytes)) {
            return null;
        }
        View view = viewOf(loader);
        if (view.classPath().sourceOf(Spi.CONTINUATION) == null) {
            return null;
        }
        CodeSource source = view.classPath().sourceOf(name);
        if (source == null || !view.weaver().usesWeft(source)) {
            return null;
        }
        WovenClass woven = view.weaver().weave(name + ClassFiles.SUFFIX, bytes, source);
        for (Warning warning : woven.warnings()) {
            // The run time reports a pin if it happens.
            if (warning.kind() != Warning.Kind.PINS) {
                warn(warning.message());
            }
        }
        letReadWeft(module, loader);
        return woven.bytes();
    }

    /** A module that reaches Weft only through another does not read it, but its woven code must. */
    private void letReadWeft(Module module, ClassLoader loader) {
        if (module.isNamed() && module.getLayer() != null) {
            Module weft = module.getLayer().findModule(Spi.MODULE).orElse(loader.getUnnamedModule());
            if (!module.canRead(weft)) {
                instrumentation.redefineModule(module, Set.of(weft), Map.of(), Map.of(), Set.of(), Map.of());
            }
        }
    }

    private View viewOf(ClassLoader loader) {
        View known = views.get(loader);
        if (known != null) {
            return known;
        }
        ClassPath classPath = new LoaderClassPath(loader, finder);
        View view = new View(classPath, new Weaver(classPath));
        return Objects.requireNonNullElse(views.putIfAbsent(loader, view), view);
    }

    private static void warn(String message) {
        System.getLogger("dev.weft.weaver").log(Level.WARNING, message);
    }
}
