package dev.weft.weaver;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the JDK's classes by their exact package, so that a package that merely begins like one is not taken for it. */
final class JdkModules {
    private static final Map<String, Module> BY_PACKAGE = byPackage();

    private JdkModules() {}

    static @Nullable Module holding(String className) {
        return BY_PACKAGE.get(packageName(className));
    }

    /** Whether the class is in a package that every module can use. */
    static boolean isExportedByBase(String className) {
        return Object.class.getModule().isExported(packageName(className));
    }

    /** Whether the JVM started with no other modules. */
    static boolean fillBootLayer() {
        for (Module module : ModuleLayer.boot().modules()) {
            if (!isJdk(module)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isJdk(Module module) {
        return module.getName().startsWith("java.") || module.getName().startsWith("jdk.");
    }

    private static String packageName(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('/'))).replace('/', '.');
    }

    private static Map<String, Module> byPackage() {
        Map<String, Module> modules = new HashMap<>();
        for (Module module : ModuleLayer.boot().modules()) {
            if (isJdk(module)) {
                for (String name : module.getPackages()) {
                    modules.put(name, module);
                }
            }
        }
        return modules;
    }
}
