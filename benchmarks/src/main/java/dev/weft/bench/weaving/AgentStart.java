package dev.weft.bench.weaving;

import dev.weft.bench.weaving.Workspace.Run;
import dev.weft.weaver.FolderWeaver;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/**
 * What the agent adds to the {@code shop} example. The whole run is timed, so that no class's weaving is left out. It is
 * also given without the time that the shop reports for its orders, which is most of the run and most of the noise.
 */
final class AgentStart {
    private static final String SHOP = "dev.weft.examples.shop.Shop";
    private static final String SETTLED = "Settled after";
    private static final Pattern ORDERS = Pattern.compile(SETTLED + " (.*) ms");

    private AgentStart() {}

    static void measure(Workspace workspace, int launches) throws IOException, InterruptedException {
        Path unwoven = workspace.compile(Workspace.PROJECT.resolve("examples/src/main/java/dev/weft/examples/shop"));
        Path woven = workspace.copy(unwoven);
        FolderWeaver.weave(woven, Workspace.WEFT);
        String agent = "-javaagent:" + Workspace.AGENT_JAR;
        String emptyAgent = "-javaagent:" + emptyAgent(workspace);

        Map<String, List<String>> ways = new LinkedHashMap<>();
        ways.put("woven, no agent", List.of("-cp", Workspace.withWeft(woven), SHOP));
        ways.put("Weft's agent alone", List.of(agent, "-cp", Workspace.withWeft(unwoven), SHOP));
        ways.put("woven, Weft's agent", List.of(agent, "-cp", Workspace.withWeft(woven), SHOP));
        ways.put("woven, empty agent", List.of(emptyAgent, "-cp", Workspace.withWeft(woven), SHOP));

        Map<String, List<Run>> runs = new LinkedHashMap<>();
        for (int launch = 0; launch < launches; launch++) {
            for (Map.Entry<String, List<String>> way : ways.entrySet()) {
                runs.computeIfAbsent(way.getKey(), name -> new ArrayList<>())
                        .add(workspace.time(SETTLED, way.getValue().toArray(String[]::new)));
            }
        }
        print("From launch to exit", runs, Run::millis);
        print("Without the orders", runs, run -> run.millis() - ordersMillis(run));
    }

    private static long ordersMillis(Run run) {
        String number =
                ORDERS.matcher(run.output()).results().findFirst().orElseThrow().group(1);
        return Long.parseLong(number.replaceAll("[^\\p{Nd}]", ""));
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

    /** Each launch is compared with the same round's launch of the first way, since a machine's speed drifts. */
    private static void print(String title, Map<String, List<Run>> runs, ToDoubleFunction<Run> figure) {
        System.out.println(title);
        List<Run> plain = runs.values().iterator().next();
        runs.forEach((way, own) -> {
            Series millis = new Series();
            Series added = new Series();
            for (int launch = 0; launch < own.size(); launch++) {
                millis.add(figure.applyAsDouble(own.get(launch)));
                added.add(figure.applyAsDouble(own.get(launch)) - figure.applyAsDouble(plain.get(launch)));
            }
            System.out.printf(Locale.ROOT, "  %-19s %s ms, %s ms%n", way, millis.format("%.0f"), added.format("%+.0f"));
        });
    }
}
