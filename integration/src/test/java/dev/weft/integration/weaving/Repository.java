package dev.weft.integration.weaving;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * A local Maven repository with this build's Weft installed in it. Every other group is a link into the user's own
 * repository, so nothing is downloaded twice, and no Weft is installed there or taken from there. A group that the
 * user's repository lacks is downloaded into this one, and stays until {@code mvn clean}.
 */
record Repository(Path root) {
    /** There is one repository, so the tests that use it take turns. */
    static final String LOCK = "repository";

    private static final String VERSION = System.getProperty("weft.version");
    private static final Path PROJECT = Path.of("..");
    private static final List<String> MODULES =
            List.of("weaver", "weaver/maven-plugin", "scheduler", "mailbox", "runtime", "supervision", "metrics");

    static Repository install() throws IOException {
        Path root = Files.createDirectories(Path.of("target", "repository").toAbsolutePath());
        Repository repository = new Repository(root);
        repository.unlink();
        try (Stream<Path> groups = Files.list(Path.of(System.getProperty("maven.repository")))) {
            for (Path group : groups.filter(path -> !path.endsWith("dev")).toList()) {
                Path link = root.resolve(group.getFileName());
                if (!Files.exists(link)) {
                    Files.createSymbolicLink(link, group);
                }
            }
        }
        repository.add(PROJECT.resolve("bom/pom.xml"), "bom", ".pom");
        repository.add(PROJECT.resolve("pom.xml"), "parent", ".pom");
        for (String module : MODULES) {
            Path folder = PROJECT.resolve(module);
            String name = folder.getFileName().toString();
            repository.add(folder.resolve("pom.xml"), name, ".pom");
            repository.add(folder.resolve("target").resolve(fileName(name, ".jar")), name, ".jar");
        }
        repository.add(Path.of(System.getProperty("weft.agent")), "weaver", "-agent.jar");
        return repository;
    }

    /** Leaves no link for a deletion of the folder to follow. */
    void unlink() throws IOException {
        try (Stream<Path> groups = Files.list(root)) {
            for (Path link : groups.filter(Files::isSymbolicLink).toList()) {
                Files.delete(link);
            }
        }
    }

    Path jar(String module) {
        return file(module, ".jar");
    }

    String agentOption() {
        return "-javaagent:" + file("weaver", "-agent.jar");
    }

    private void add(Path built, String module, String suffix) throws IOException {
        Path installed = file(module, suffix);
        Files.createDirectories(installed.getParent());
        Files.copy(built, installed, StandardCopyOption.REPLACE_EXISTING);
    }

    private Path file(String module, String suffix) {
        return root.resolve(Path.of("dev", "weft", "weft-" + module, VERSION, fileName(module, suffix)));
    }

    private static String fileName(String module, String suffix) {
        return "weft-" + module + "-" + VERSION + suffix;
    }
}
