package dev.weft.weaver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.ClassNode;

/** Weaves a folder of classes in place. This is what the Maven plugin and the command line run. */
public final class FolderWeaver {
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
        List<String> names = SourceGraph.classNames(folder);
        List<Warning> warnings = new ArrayList<>();
        Map<Path, byte[]> unwoven = new LinkedHashMap<>();
        for (String name : names) {
            Path file = folder.fileOf(name);
            byte[] bytes = read(file);
            ClassNode type = ClassFiles.parse(file, bytes, 0);
            WovenMark mark = WovenMark.on(type);
            if (mark == null) {
                requireSuperClass(file, type);
                unwoven.put(file, bytes);
            } else if (mark.version() != Spi.VERSION) {
                warnings.add(new Warning(
                        Warning.Kind.LIMIT,
                        file + ": woven by another version of Weft, so it counts as unwoven; recompile it"));
            }
        }
        if (unwoven.isEmpty() || !weaver.usesWeft(folder)) {
            return new Report(names.size(), 0, 0, warnings);
        }
        if (!weaver.knows(Spi.CONTINUATION)) {
            throw new WeavingException(root, "uses Weft, but weft-scheduler is not on the class path; add it");
        }

        Map<Path, byte[]> output = new LinkedHashMap<>();
        int methods = 0;
        for (Map.Entry<Path, byte[]> input : unwoven.entrySet()) {
            WovenClass woven = weaver.weave(input.getKey(), input.getValue(), folder);
            output.put(input.getKey(), woven.bytes());
            methods += woven.wovenMethods();
            warnings.addAll(woven.warnings());
        }
        if (folder.contains(ModuleInfo.NAME)) {
            Path file = folder.fileOf(ModuleInfo.NAME);
            output.put(file, ModuleInfo.readingWeft(file, read(file)));
        }
        output.forEach(FolderWeaver::replace);
        return new Report(names.size(), unwoven.size(), methods, warnings);
    }

    /** Without it the class's inherited waits would be missed, silently and for good. */
    private void requireSuperClass(Path file, ClassNode type) {
        if (type.superName != null && !weaver.knows(type.superName) && !folder.contains(type.superName)) {
            throw new WeavingException(
                    file, "its super class " + type.superName.replace('/', '.') + " is not on the class path; add it");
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
