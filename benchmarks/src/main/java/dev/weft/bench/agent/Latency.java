package dev.weft.bench.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.bench.Samples;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The program behind {@code benchmarks/run latency}: a table of {@link RoundTrips}, each in fresh JVMs in turn. */
final class Latency {
    private static final List<String> COLUMNS =
            List.of("p50 us", "p99 us", "p99.9 us", "lull p50 us", "lull p99 us", "idle CPU %");

    private Latency() {}

    public static void main(String[] args) throws Exception {
        int launches = args.length == 0 ? 3 : Integer.parseInt(args[0]);
        List<Responder> chosen = args.length < 2
                ? List.of(Responder.values())
                : Arrays.stream(args).skip(1).map(Responder::named).toList();
        Map<Responder, List<Samples>> rows = new EnumMap<>(Responder.class);
        for (int launch = 0; launch < launches; launch++) {
            for (Responder responder : chosen) {
                Process child = Jvm.launch(RoundTrips.class, responder.toString());
                List<String> figures = child.inputReader(UTF_8).lines().toList();
                if (child.waitFor() != 0) {
                    throw new IllegalStateException(responder + " failed");
                }
                List<Samples> row = rows.computeIfAbsent(
                        responder,
                        absent -> Stream.generate(Samples::new)
                                .limit(COLUMNS.size())
                                .toList());
                for (int i = 0; i < row.size(); i++) {
                    row.get(i).add(Double.parseDouble(figures.get(i)));
                }
            }
        }
        System.out.printf(
                "%-16s" + "%13s".repeat(COLUMNS.size()) + "%n",
                Stream.concat(Stream.of(""), COLUMNS.stream()).toArray());
        rows.forEach((responder, row) -> {
            System.out.printf("%-16s", responder);
            row.forEach(column -> System.out.printf(Locale.ROOT, "%13.2f", column.median()));
            System.out.println();
        });
        List<Samples> bare = rows.get(Responder.BARE_THREADS);
        List<Samples> spin = rows.get(Responder.BUSY_SPIN);
        if (bare != null && spin != null) {
            System.out.printf(
                    Locale.ROOT,
                    "busy-spin's median over that of bare threads (target 3) %.2f%n",
                    spin.get(0).median() / bare.get(0).median());
        }
    }
}
