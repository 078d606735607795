package dev.weft.supervision.otp;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One line of a file of traces. The head of {@code otp-traces.txt} describes the format. */
record Scenario(String id, Policy root, List<Member> members, List<String> steps, String trace) {
    /** How a supervisor behaves, in OTP's words. */
    record Policy(String strategy, int intensity, int periodSeconds, String autoShutdown) {
        static Policy of(String strategy, String limit, String autoShutdown) {
            String[] numbers = limit.split("/", -1);
            return new Policy(strategy, Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]), autoShutdown);
        }
    }

    /** A child. Its name is dotted if it is nested. */
    record Member(String name, String restart, List<String> options) {
        static Member parse(String text) {
            List<String> parts = List.of(text.split(":", -1));
            List<String> options = parts.subList(2, parts.size());
            for (String option : options) {
                if (!option.matches("significant|hang|(sup|shutdown|fail)=.+")) {
                    throw new IllegalArgumentException("unknown option " + option + " in " + text);
                }
            }
            return new Member(parts.get(0), parts.get(1), options);
        }

        Optional<String> value(String key) {
            return options.stream()
                    .filter(option -> option.startsWith(key + "="))
                    .map(option -> option.substring(key.length() + 1))
                    .findAny();
        }

        /** Present for a supervisor. */
        Optional<Policy> policy() {
            return value("sup")
                    .map(text -> text.split(",", -1))
                    .map(parts -> Policy.of(parts[0], parts[1], parts.length > 2 ? parts[2] : "never"));
        }

        boolean failsAttempt(int attempt) {
            return List.of(value("fail").orElse("").split(",", -1)).contains(Integer.toString(attempt));
        }
    }

    static final String ROOT = "<root>";

    static List<Scenario> parseAll(String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(Scenario::parse)
                .toList();
    }

    static Scenario parse(String line) {
        String[] fields = line.split("\\s*\\|\\s*", -1);
        if (fields.length != 6) {
            throw new IllegalArgumentException(
                    "a scenario has six fields, but this has " + fields.length + ": " + line);
        }
        String[] strategy = fields[1].split(":", -1);
        return new Scenario(
                fields[0],
                Policy.of(strategy[0], fields[2], strategy.length > 1 ? strategy[1] : "never"),
                words(fields[3]).map(Member::parse).toList(),
                words(fields[4]).toList(),
                fields[5]);
    }

    private static Stream<String> words(String field) {
        return field.isEmpty() || field.equals("none") ? Stream.empty() : Stream.of(field.split("\\s+"));
    }

    static String supervisorOf(String name) {
        return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : ROOT;
    }

    List<Member> childrenOf(String supervisor) {
        return members.stream()
                .filter(member -> supervisorOf(member.name()).equals(supervisor))
                .toList();
    }

    @Override
    public String toString() {
        return id;
    }
}
