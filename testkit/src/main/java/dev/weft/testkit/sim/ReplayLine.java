package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Log;
import dev.weft.testkit.sim.Choice.Kind;
import dev.weft.testkit.sim.Choice.Place;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A run as one line: {@code seed/choices/steps/marks}. A choice is a letter for its kind, and its player, count and value.
 * Each mark is a letter of the hash at the end of a stretch of steps, by which a replay notices that it has gone another way.
 */
record ReplayLine(long seed, List<Choice> choices, int steps, String marks) {
    private static final int MOST_MARKS = 64;
    private static final String KINDS = "sicd";
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final Pattern FORM = Pattern.compile("(-?\\d+)/([-.\\dsicd]*)/(\\d+)/([A-Za-z0-9]+)");
    private static final Pattern CHOICE = Pattern.compile("([sicd])(-?\\d+)\\.(\\d+)\\.(-?\\d+)");

    static ReplayLine of(Run run) {
        List<Integer> prints = run.trace.prints;
        return new ReplayLine(run.seed, List.copyOf(run.choices.made), prints.size(), marks(prints, prints.size()));
    }

    @SuppressWarnings("EnumOrdinal")
    static ReplayLine parse(String line) {
        var parts = FORM.matcher(line.strip());
        try {
            if (parts.matches()) {
                List<Choice> choices = CHOICE.matcher(parts.group(2))
                        .results()
                        .map(found -> new Choice(
                                new Place(
                                        Kind.values()[KINDS.indexOf(found.group(1))],
                                        Integer.parseInt(found.group(2)),
                                        Integer.parseInt(found.group(3))),
                                Integer.parseInt(found.group(4))))
                        .toList();
                ReplayLine read = new ReplayLine(
                        Long.parseLong(parts.group(1)), choices, Integer.parseInt(parts.group(3)), parts.group(4));
                if (read.toString().equals(line.strip())
                        && read.marks.length() == (read.steps - 1) / read.stretch() + 1) {
                    return read;
                }
            }
        } catch (NumberFormatException tooLarge) {
            // It is refused below.
        }
        throw new IllegalArgumentException(
                Log.quote(line) + " is not a whole replay line. Copy it from the failure again");
    }

    /** How many steps each mark stands for. */
    int stretch() {
        return stretch(steps);
    }

    private static int stretch(int steps) {
        return (steps - 1) / MOST_MARKS + 1;
    }

    private static String marks(List<Integer> prints, int steps) {
        StringBuilder marks = new StringBuilder();
        for (int start = 0; start < steps; start += stretch(steps)) {
            int end = Math.min(steps, start + stretch(steps));
            marks.append(end > prints.size() ? '?' : LETTERS.charAt(Math.floorMod(prints.get(end - 1), 61)));
        }
        return marks.toString();
    }

    /** The last step of the first stretch that the run did otherwise, if any. */
    OptionalInt divergenceOf(Run run) {
        String now = marks(run.trace.prints, steps);
        for (int i = 0; i < marks.length(); i++) {
            if (now.charAt(i) != marks.charAt(i)) {
                return OptionalInt.of(Math.min(steps, (i + 1) * stretch()));
            }
        }
        return OptionalInt.empty();
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public String toString() {
        String made = choices.stream()
                .map(choice -> "" + KINDS.charAt(choice.place().kind().ordinal())
                        + choice.place().player() + "." + choice.place().count() + "." + choice.value())
                .collect(Collectors.joining());
        return seed + "/" + made + "/" + steps + "/" + marks;
    }
}
