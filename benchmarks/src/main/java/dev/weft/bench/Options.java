package dev.weft.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The command line. */
public record Options(
        List<Workload> workloads,
        List<Contender> contenders,
        int launches,
        Measurement measurement,
        List<String> jvmFlags,
        Optional<Path> saveTo) {

    static final String USAGE = """
            Usage: benchmarks/run [OPTION...] [WORKLOAD...]
              --only A,B      run only these contenders
              --launches N    fresh JVMs for each contender and workload (default 3)
              --warmup MS     least warm-up in each launch (default 4000)
              --time MS       least measuring time in each launch (default 1000)
              --jvm FLAG      add a flag to every measured JVM; may be repeated
              --save FILE     keep the figures in this file, in place of those of the same workloads
            Workloads: %s; channel stands for its three capacities, and savina for counting to bank
            Contenders: %s""".formatted(names(Workload.values()), names(Contender.values()));

    /** Parses the arguments, or throws an {@link IllegalArgumentException} that says what is wrong with them. */
    static Options parse(String... args) {
        Set<Workload> workloads = new LinkedHashSet<>();
        Set<Contender> contenders = EnumSet.noneOf(Contender.class);
        List<String> jvmFlags = new ArrayList<>();
        Optional<Path> saveTo = Optional.empty();
        int launches = 3;
        int warmUp = 4_000;
        int time = 1_000;
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String arg = rest.remove();
            switch (arg) {
                case "--only" -> {
                    for (String name : value(arg, rest).split(",", -1)) {
                        contenders.add(named("contender", Contender.values(), name));
                    }
                }
                case "--launches" -> launches = number(arg, value(arg, rest), 1);
                case "--warmup" -> warmUp = number(arg, value(arg, rest), 0);
                case "--time" -> time = number(arg, value(arg, rest), 0);
                case "--jvm" -> jvmFlags.add(value(arg, rest));
                case "--save" -> saveTo = Optional.of(Path.of(value(arg, rest)));
                case "channel" -> workloads.addAll(EnumSet.range(Workload.CHANNEL_0, Workload.CHANNEL_1024));
                case "savina" -> workloads.addAll(Workload.SAVINA);
                default -> {
                    if (arg.startsWith("-")) {
                        throw new IllegalArgumentException("Unknown option '" + arg + "'. --help lists the options.");
                    }
                    workloads.add(named("workload", Workload.values(), arg));
                }
            }
        }
        return new Options(
                workloads.isEmpty() ? List.of(Workload.values()) : List.copyOf(workloads),
                contenders.isEmpty() ? List.of(Contender.values()) : List.copyOf(contenders),
                launches,
                new Measurement(Duration.ofMillis(warmUp), Duration.ofMillis(time)),
                List.copyOf(jvmFlags),
                saveTo);
    }

    private static String value(String option, Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new IllegalArgumentException(option + " needs a value");
        }
        return rest.remove();
    }

    private static int number(String option, String text, int least) {
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
            throw new IllegalArgumentException(
                    option + " needs a whole number of at least " + least + ", not '" + text + "'");
        }
        return Integer.parseInt(text);
    }

    /** Finds a value by its text, or throws an {@link IllegalArgumentException} that lists the known ones. */
    public static <T> T named(String kind, T[] known, String name) {
        return Arrays.stream(known)
                .filter(candidate -> candidate.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Unknown " + kind + " '" + name + "'. Known " + kind + "s: " + names(known)));
    }

    private static String names(Object[] known) {
        return Arrays.stream(known).map(Object::toString).collect(Collectors.joining(" "));
    }
}
