package dev.weft.weaver;

import java.util.List;

/**
 * What weaving a folder did.
 *
 * @param classes the classes in the folder
 * @param rewrittenClasses those that this run wove or marked as seen
 * @param wovenMethods the methods that this run made suspendable
 */
public record Report(int classes, int rewrittenClasses, int wovenMethods, List<Warning> warnings) {
    public Report {
        warnings = List.copyOf(warnings);
    }

    /** One short line. */
    public String summary() {
        return rewrittenClasses == 0
                ? "Nothing to weave in " + count(classes, "class", "classes")
                : "Wove " + count(wovenMethods, "method", "methods") + " in "
                        + count(rewrittenClasses, "class", "classes");
    }

    private static String count(int number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }
}
