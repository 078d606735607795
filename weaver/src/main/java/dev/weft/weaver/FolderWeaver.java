package dev.weft.weaver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * Weaves a folder of classes in place. This is what the Maven plugin and the command line run. Several threads may call
 * it at once, for different folders.
 */
public final class FolderWeaver {
    private record Unwoven(String name, @Nullable String superName) {}

    private record Survey(int classes, List<Unwoven> unwoven, List<Warning> warnings) {}

    private final Path root;
    private final ClassFolder folder;
    private final ClassPath classPath;
    private final Weaver weaver;

    private FolderWeaver(Path root, ClassFolder folder, ClassPath classPath) {
        this.root = root;
        this.folder = folder;
        this.classPath = classPath;
        this.weaver = new Weaver(classPath);
    }

    /**
     * Weaves every class in the folder that is not woven yet. Nothing is written unless all of them can be woven, and
     * each file is replaced atomically. The same input always gives the same bytes.
     *
     * @param classPath the jars and folders that the classes were compiled against
     * @throws WeavingException if a file cannot be read, understood or written
     */
    public static Report weave(Path folder, List<Path> classPath) {
        return weave(folder, classPath, new Originals(null));
    }

    /**
     * Weaves as {@link #weave(Path, List)} does, for a build that recompiles only some classes. The classes that an
     * earlier run wove are woven afresh, so the result is that of a clean build. Only files that change are written.
     *
     * @param originals where the unwoven classes are kept between runs; each folder of classes needs its own
     */
    public static Report weave(Path folder, List<Path> classPath, Path originals) {
        return weave(folder, classPath, new Originals(originals));
    }

    private static Report weave(Path folder, List<Path> classPath, Originals originals) {
        if (!Files.isDirectory(folder)) {
            throw new WeavingException(folder, "not a folder");
        }
        ClassFolder own = new ClassFolder(folder, originals);
        try (ListedClassPath path = new ListedClassPath(own)) {
            classPath.forEach(path::add);
            return new FolderWeaver(folder, own, path).weave();
        } catch (IOException e) {
            throw WeavingException.ofFileSystem(folder, "cannot close its class path", e);
        }
    }

    private Report weave() {
        Survey survey = survey();
        List<Unwoven> unwoven = survey.unwoven();
        List<Warning> warnings = new ArrayList<>(survey.warnings());
        boolean isModule = folder.contains(ModuleInfo.NAME);
        if ((unwoven.isEmpty() && !isModule) || !weaver.usesWeft(folder)) {
            write(Map.of(), false);
            return new Report(survey.classes(), 0, 0, warnings);
        }
        unwoven.forEach(this::requireSuperClass);
        if (!unwoven.isEmpty() && !weaver.knows(Spi.CONTINUATION)) {
            throw new WeavingException(folder, "uses Weft, but weft-scheduler is not on the class path; add it");
        }

        Map<String, byte[]> output = new LinkedHashMap<>();
        int rewritten = 0;
        int methods = 0;
        for (Unwoven input : unwoven) {
            WovenClass woven = weaver.weave(folder.fileOf(input.name()), folder.read(input.name()), folder);
            output.put(input.name(), woven.bytes());
            warnings.addAll(woven.warnings());
            if (folder.differs(input.name(), woven.bytes())) {
                rewritten++;
                methods += woven.wovenMethods();
            }
        }
        if (isModule) {
            // It may have been recompiled alone, with every class still woven.
            output.put(
                    ModuleInfo.NAME,
                    ModuleInfo.readingWeft(folder.fileOf(ModuleInfo.NAME), folder.read(ModuleInfo.NAME)));
        }
        write(output, !unwoven.isEmpty());
        return new Report(survey.classes(), rewritten, methods, warnings);
    }

    private Survey survey() {
        int classes = 0;
        List<Warning> warnings = new ArrayList<>();
        List<Unwoven> unwoven = new ArrayList<>();
        for (String name : folder.classNames()) {
            Path file = folder.fileOf(name);
            byte[] bytes = folder.read(name);
            if (ClassFiles.isResource(name, bytes)) {
                continue;
            }
            classes++;
            ClassNode type = ClassFiles.parse(file, bytes, 0);
            WovenMark mark = WovenMark.on(type);
            if (mark == null) {
                unwoven.add(new Unwoven(name, type.superName));
            } else if (mark.version() != Spi.VERSION) {
                warnings.add(new Warning(
                        Warning.Kind.LIMIT,
                        file + ": woven by another version of Weft, so it counts as unwoven; recompile it"));
            }
        }
        return new Survey(classes, unwoven, warnings);
    }

    /** @param summarise false if no class was woven, so that the summary on disk still holds, if any does */
    private void write(Map<String, byte[]> output, boolean summarise) {
        folder.write(output);
        CodeSource result = folder.with(output);
        SummaryFile summary = new SummaryFile(root, result);
        if (summarise) {
            summary.write(weaver.summarise(result));
        }
        summary.dropOthers();
    }

    /** Without it the class's inherited waits would be missed, silently and for good. */
    private void requireSuperClass(Unwoven type) {
        String parent = type.superName() == null ? null : weaver.firstUnknownFrom(type.superName());
        if (parent != null && !folder.contains(parent)) {
            throw new WeavingException(
                    folder.fileOf(type.name()), "its super class " + parent.replace('/', '.') + whyUnknown(parent));
        }
    }

    private String whyUnknown(String className) {
        CodeSource home = classPath.sourceOf(className);
        if (home == JdkSource.INSTANCE) {
            return " is not in the JDK that runs the weaver; run it on the JDK that compiles";
        }
        return home == null ? " is not on the class path; add it" : " is truncated or corrupt in " + home;
    }
}
