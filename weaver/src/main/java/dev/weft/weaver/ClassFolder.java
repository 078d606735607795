package dev.weft.weaver;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The folder that a build weaves in place, read once, and shown as the compiler left it wherever that is known. */
final class ClassFolder implements CodeSource {
    private final FolderSource folder;
    private final Originals originals;
    private final List<String> classNames;
    private final Map<String, byte[]> onDisk = new LinkedHashMap<>();
    private final Map<String, byte[]> compiled = new LinkedHashMap<>();

    ClassFolder(Path root, Originals originals) {
        this.folder = new FolderSource(root);
        this.originals = originals;
        this.classNames = folder.classNames();
        classNames.forEach(this::load);
        if (folder.contains(ModuleInfo.NAME)) {
            load(ModuleInfo.NAME);
        }
    }

    private void load(String name) {
        byte[] bytes = Disk.read(fileOf(name));
        onDisk.put(name, bytes);
        compiled.put(name, originals.of(bytes));
    }

    Path fileOf(String className) {
        return folder.fileOf(className);
    }

    @Override
    public List<String> classNames() {
        return classNames;
    }

    @Override
    public boolean contains(String className) {
        return compiled.containsKey(className);
    }

    @Override
    public byte[] read(String className) {
        byte[] bytes = compiled.get(className);
        if (bytes == null) {
            throw new WeavingException(fileOf(className), "cannot be read: there is no such file");
        }
        return bytes;
    }

    /** The folder as {@link #write} leaves it. */
    CodeSource with(Map<String, byte[]> woven) {
        return new CodeSource() {
            @Override
            public List<String> classNames() {
                return classNames;
            }

            @Override
            public boolean contains(String className) {
                return compiled.containsKey(className);
            }

            @Override
            public byte[] read(String className) {
                return woven.getOrDefault(className, ClassFolder.this.read(className));
            }
        };
    }

    /** Whether writing these bytes would change the class's file. */
    boolean differs(String className, byte[] bytes) {
        return !Arrays.equals(onDisk.get(className), bytes);
    }

    /** Gives the named classes these bytes, and all others the compiler's. A file that has them already is not touched. */
    void write(Map<String, byte[]> woven) {
        compiled.forEach((name, original) -> {
            byte[] bytes = woven.getOrDefault(name, original);
            if (!Arrays.equals(bytes, original)) {
                originals.keep(original, bytes);
            }
        });
        Map<String, byte[]> all = new LinkedHashMap<>(compiled);
        all.putAll(woven);
        all.forEach((name, bytes) -> {
            if (differs(name, bytes)) {
                Disk.replace(fileOf(name), bytes);
            }
        });
        originals.dropOthers();
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
