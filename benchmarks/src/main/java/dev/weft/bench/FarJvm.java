package dev.weft.bench;

import dev.weft.bench.work.Keys;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The second JVM of {@link Work.Remote} work. It has the flags of the first, and ends with it, when its input closes. */
final class FarJvm {
    private static final String PORT = "port ";

    private FarJvm() {}

    /** Starts the far end there, and the near end here. */
    static Trial.Rounds prepare(Contender contender, Work.Remote work) throws Exception {
        Path keys = work.link() == Work.Remote.Link.TLS ? Keys.make() : null;
        Process far = new ProcessBuilder(command(contender, work, keys))
                .redirectError(Redirect.INHERIT)
                .start();
        BufferedReader output = far.inputReader();
        int port = awaitPort(output);
        Thread.ofPlatform().daemon().start(() -> output.lines().forEach(System.err::println));
        return contender.ends().connect(work, keys, port);
    }

    private static List<String> command(Contender contender, Work.Remote work, @Nullable Path keys) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), FarJvm.class.getName()));
        command.addAll(List.of(
                contender.name(),
                "" + work.messages(),
                "" + work.oneWay(),
                work.link().name(),
                "" + work.receivers()));
        if (keys != null) {
            command.add(keys.toString());
        }
        return command;
    }

    /** A profiler may print first. */
    private static int awaitPort(BufferedReader output) throws IOException {
        for (String line; (line = output.readLine()) != null; ) {
            if (line.startsWith(PORT)) {
                return Integer.parseInt(line.substring(PORT.length()));
            }
            System.err.println(line);
        }
        throw new IOException("The second JVM ended before it listened");
    }

    public static void main(String[] args) throws Exception {
        Launch.exitOnFailure();
        Work.Remote work = new Work.Remote(
                Integer.parseInt(args[1]),
                Boolean.parseBoolean(args[2]),
                Work.Remote.Link.valueOf(args[3]),
                Integer.parseInt(args[4]));
        Path keys = args.length > 5 ? Path.of(args[5]) : null;
        System.out.println(PORT + Contender.valueOf(args[0]).ends().serve(work, keys));
        System.in.transferTo(OutputStream.nullOutputStream());
        System.exit(0);
    }
}
