package dev.weft.integration.weaving;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The entries of {@code grammar.txt} that this JDK can compile, by section. */
final class Grammar {
    private static final Pattern HEADING = Pattern.compile("\\[(\\D+?)(?: (\\d+))?]");

    static final Map<String, List<String>> SECTIONS = read();

    private Grammar() {}

    private static Map<String, List<String>> read() {
        Map<String, List<String>> sections = new HashMap<>();
        List<String> entries = new ArrayList<>();
        for (String line : Build.resource("grammar.txt").lines().toList()) {
            Matcher heading = HEADING.matcher(line);
            if (heading.matches()) {
                boolean supported = heading.group(2) == null
                        || Integer.parseInt(heading.group(2))
                                <= Runtime.version().feature();
                entries = supported
                        ? sections.computeIfAbsent(heading.group(1), name -> new ArrayList<>())
                        : new ArrayList<>();
            } else if (line.startsWith(" ")) {
                entries.add(entries.remove(entries.size() - 1) + "\n" + line);
            } else if (!line.isEmpty() && !line.startsWith("//")) {
                entries.add(line);
            }
        }
        return sections;
    }
}
