package dev.weft.bench.weaving;

import dev.weft.weaver.FolderWeaver;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** What the agent adds to the {@code shop} example. The whole run is timed, so that no class's weaving is left out. */
final class AgentStart {
    private static final String SHOP = "dev.weft.examples.shop.Shop";
    private static final String SETTLED = "Settled after";

    private AgentStart() {}

    static void measure(Workspace workspace, int launches) throws IOException, InterruptedException {
        Path unwoven = workspace.compile(Workspace.PROJECT.resolve("examples/src/main/java/dev/weft/examples/shop"));
        Path woven = workspace.copy(unwoven);
        FolderWeaver.weave(woven, Workspace.WEFT);
        String agent = "-javaagent:" + Workspace.AGENT_JAR;
        String emptyAgent = "-javaagent:" + emptyAgent(workspace);

        Series without = new Series();
        Series empty = new Series();
        Series alone = new Series();
        Series overWoven = new Series();
        for (int launch = 0; launch < launches; launch++) {
            without.add(workspace.time(SETTLED, "-cp", Workspace.withWeft(woven), SHOP));
            empty.add(workspace.time(SETTLED, emptyAgent, "-cp", Workspace.withWeft(woven), SHOP));
            alone.add(workspace.time(SETTLED, agent, "-cp", Workspace.withWeft(unwoven), SHOP));
            overWoven.add(workspace.time(SETTLED, agent, "-cp", Workspace.withWeft(woven), SHOP));
        }
        System.out.println("woven, no agent     " + without.format("%.0f") + " ms");
        print("woven, empty agent", empty, without);
        print("woven, Weft's agent", overWoven, without);
        print("Weft's agent alone", alone, without);
    }

    /** Shows what the JVM charges for any agent. */
    private static Path emptyAgent(Workspace workspace) throws IOException {
        Path folder = workspace.newFolder();
        Files.writeString(
                folder.resolve("Empty.java"), "public class Empty { public static void premain(String s) {} }");
        Path classes = workspace.compile(folder);
        Path file = folder.resolve("empty.jar");
        try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            Files.copy(classes.resolve("Empty.class"), jar.getPath("Empty.class"));
            Files.writeString(
                    Files.createDirectory(jar.getPath("META-INF")).resolve("MANIFEST.MF"), "Premain-Class: Empty\n");
        }
        return file;
    }

    private static void print(String name, Series with, Series without) {
        System.out.printf(
                Locale.ROOT, "%-19s %s ms, %+.0f ms%n", name, with.format("%.0f"), with.median() - without.median());
    }
}
