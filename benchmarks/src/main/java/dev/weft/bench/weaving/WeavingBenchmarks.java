package dev.weft.bench.weaving;

import java.util.List;

/** The program behind {@code benchmarks/run weaving}. A failed launch or a wrong result ends it with an exception. */
final class WeavingBenchmarks {
    private static final List<String> NAMES = List.of("calls", "start", "scale");

    private WeavingBenchmarks() {}

    public static void main(String[] args) throws Exception {
        if (args.length < 1
                || args.length > 2
                || !NAMES.contains(args[0])
                || (args.length == 2 && !args[1].matches("[1-9]\\d{0,3}"))) {
            System.err.println("Usage: benchmarks/run weaving " + String.join("|", NAMES) + " [LAUNCHES]");
            System.exit(2);
        }
        System.err.printf(
                "JDK %s, processors: %d%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors());
        try (Workspace workspace = Workspace.create()) {
            switch (args[0]) {
                case "calls" -> CallCost.measure(launches(args, 5));
                case "start" -> AgentStart.measure(workspace, launches(args, 21));
                default -> WeavingTime.measure(workspace, launches(args, 3));
            }
        }
    }

    private static int launches(String[] args, int otherwise) {
        return args.length == 2 ? Integer.parseInt(args[1]) : otherwise;
    }
}
