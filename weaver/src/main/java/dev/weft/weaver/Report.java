package dev.weft.weaver;

import java.util.List;

/** What weaving a folder did. Immutable. */
public final class Report {
    private final int classes;
    private final int rewrittenClasses;
    private final int wovenMethods;
    private final List<Warning> warnings;

    Report(int classes, int rewrittenClasses, int wovenMethods, List<Warning> warnings) {
        this.classes = classes;
        this.rewrittenClasses = rewrittenClasses;
        this.wovenMethods = wovenMethods;
        this.warnings = List.copyOf(warnings);
    }

    /** How many classes this run wove, or marked as seen. */
    int rewrittenClasses() {
        return rewrittenClasses;
    }

    /** The pins and limits that were seen. None of them stops a build. */
    public List<Warning> warnings() {
        return warnings;
    }

    /** One short line, for people. */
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
