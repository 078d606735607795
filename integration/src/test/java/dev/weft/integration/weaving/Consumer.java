package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A copy of one of the projects under {@code consumers}, built as its user would build it. */
record Consumer(Path root, Repository repository) implements AutoCloseable {
    static Consumer copyOf(String name, Path temp) throws IOException {
        Path source = Path.of("consumers", name);
        Path root = temp.resolve(name);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Path relative = source.relativize(file);
                if (!relative.toString().matches("(.*/)?(target|build|\\.gradle)(/.*)?")) {
                    Files.copy(file, root.resolve(relative));
                }
            }
        }
        return new Consumer(root, Repository.install());
    }

    /** Runs the Maven that runs this test, with its mirrors and proxies. Gives the build's log. */
    String maven(String... arguments) throws IOException, InterruptedException {
        ProcessBuilder maven = build(Path.of(System.getProperty("maven.home"), "bin", "mvn"), arguments);
        maven.command().add("--batch-mode");
        for (String option : List.of("settings", "global-settings")) {
            String file = System.getProperty("maven." + option);
            if (Files.exists(Path.of(file))) {
                maven.command().addAll(List.of("--" + option, file));
            }
        }
        if (System.getProperty("maven.mode").equals("offline=true")) {
            maven.command().add("--offline");
        }
        maven.environment().merge("JAVA_TOOL_OPTIONS", Output.QUICK_START, (own, added) -> own + " " + added);
        return Output.of(maven).assertSuccess().out();
    }

    Output gradle(String... arguments) throws IOException, InterruptedException {
        ProcessBuilder gradle = build(Path.of("gradle"), arguments);
        gradle.command().addAll(List.of("--no-daemon", "--offline", "--console=plain", "--warning-mode=fail"));
        gradle.environment()
                .put("GRADLE_USER_HOME", root.resolveSibling("gradle-home").toString());
        return Output.of(gradle).assertSuccess();
    }

    private ProcessBuilder build(Path tool, String... arguments) {
        List<String> command = new ArrayList<>(List.of(tool.toString(), "-Dmaven.repo.local=" + repository.root()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(root.toFile());
    }

    Output java(String... arguments) throws IOException, InterruptedException {
        return Output.ofJava(root, arguments);
    }

    void edit(String file, String before, String after) throws IOException {
        String text = Files.readString(root.resolve(file));
        assertThat(text).containsOnlyOnce(before);
        Files.writeString(root.resolve(file), text.replace(before, after));
    }

    /** The time of change and the content of each class file. */
    Map<Path, String> classFiles() throws IOException {
        Map<Path, String> classes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                classes.put(
                        file, Files.getLastModifiedTime(file) + HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        }
        return classes;
    }

    @Override
    public void close() throws IOException {
        repository.unlink();
    }
}
