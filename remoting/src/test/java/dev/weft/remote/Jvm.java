package dev.weft.remote;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts a test's main class in a JVM of its own. */
public final class Jvm {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private Jvm() {}

    public static Process start(List<String> flags, Path errors, Class<?> main, Object... arguments)
            throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", CLASS_PATH));
        command.addAll(flags);
        command.add(main.getName());
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command).redirectError(errors.toFile()).start();
    }

    /** The flags that make named modules of Weft and its libraries. */
    static List<String> modulePath() {
        String modules = Stream.of(CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> entry.matches(
                        ".*(target.classes|(weft|netty|kryo|objenesis|minlog|reflectasm)-.*\\d(.Final)?.jar)"))
                .filter(entry -> !entry.matches(".*fixtures.target.*"))
                .collect(Collectors.joining(File.pathSeparator));
        return List.of("-p", modules, "--add-modules", "dev.weft.remoting");
    }
}
