package dev.weft.weaver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/** Weaves a folder of classes in place. This is what the Maven plugin and the command line run. */
public final class FolderWeaver {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Unwoven(
            Path file, byte[] bytes, @Nullable String superName) {}

    private final Path root;
    private final CodeSource.Folder folder;
    private final Weaver weaver;

    private FolderWeaver(Path root, CodeSource.Folder folder, ClassPath classPath) {
        this.root = root;
        this.folder = folder;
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
        if (!Files.isDirectory(folder)) {
            throw new WeavingException(folder, "not a folder");
        }
        CodeSource.Folder own = new CodeSource.Folder(folder);
        try (ListedClassPath path = new ListedClassPath(own)) {
            classPath.forEach(path::add);
            return new FolderWeaver(folder, own, path).weave();
        } catch (IOException e) {
            throw new WeavingException(folder, "cannot close its class path: " + e, e);
        }
    }

    private Report weave() {
        int classes = 0;
        List<Warning> warnings = new ArrayList<>();
        List<Unwoven> unwoven = new ArrayList<>();
        for (String name : SourceGraph.classNames(folder)) {
            Path file = folder.fileOf(name);
            byte[] bytes = read(file);
            if (ClassFiles.isResource(name, bytes)) {
                continue;
            }
            classes++;
            ClassNode type = ClassFiles.parse(file, bytes, 0);
            WovenMark mark = WovenMark.on(type);
            if (mark == null) {
                unwoven.add(new Unwoven(file, bytes, type.superName));
            } else if (mark.version() != Spi.VERSION) {
                warnings.add(new Warning(
                        Warning.Kind.LIMIT,
                        file + ": woven by another version of Weft, so it counts as unwoven; recompile it"));
            }
        }
        boolean isModule = folder.contains(ModuleInfo.NAME);
        if ((unwoven.isEmpty() && !isModule) || !weaver.usesWeft(folder)) {
            return new Report(classes, 0, 0, warnings);
        }
        unwoven.forEach(this::requireSuperClass);
        if (!unwoven.isEmpty() && !weaver.knows(Spi.CONTINUATION)) {
            throw new WeavingException(root, "uses Weft, but weft-scheduler is not on the class path; add it");
        }

        Map<Path, byte[]> output = new LinkedHashMap<>();
        int methods = 0;
        for (Unwoven input : unwoven) {
            WovenClass woven = weaver.weave(input.file(), input.bytes(), folder);
            output.put(input.file(), woven.bytes());
            methods += woven.wovenMethods();
            warnings.addAll(woven.warnings());
        }
        if (isModule) {
            output.putAll(changedDescriptor());
        }
        output.forEach(FolderWeaver::replace);
        return new Report(classes, unwoven.size(), methods, warnings);
    }

    /** The module's descriptor, if it must change. It may have been recompiled alone, with every class still woven. */
    private Map<Path, byte[]> changedDescriptor() {
        Path file = folder.fileOf(ModuleInfo.NAME);
        byte[] before = read(file);
        byte[] after = ModuleInfo.readingWeft(file, before);
        return Arrays.equals(before, after) ? Map.of() : Map.of(file, after);
    }

    /** Without it the class's inherited waits would be missed, silently and for good. */
    private void requireSuperClass(Unwoven type) {
        String parent = type.superName();
        if (parent != null && !weaver.knows(parent) && !folder.contains(parent)) {
            throw new WeavingException(
                    type.file(), "its super class " + parent.replace('/', '.') + " is not on the class path; add it");
        }
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new WeavingException(file, "cannot be read: " + e, e);
        }
    }

    private static void replace(Path file, byte[] bytes) {
        Path draft = file.resolveSibling(file.getFileName() + ".weaving");
        try {
            try {
                Files.write(draft, bytes);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new WeavingException(file, "cannot be written: " + e, e);
        }
    }
}
