package dev.weft.testkit.sim;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failed run, ready to be shown.
 *
 * @param line null if it does not repeat
 */
public record Finding(long seed, Failure failure, @Nullable String line, List<Event> events) {
    /** The most events that a report shows, which are the last. */
    private static final int SHOWN = 200;

    public List<Event> shown() {
        return events.subList(Math.max(0, events.size() - SHOWN), events.size());
    }

    public String diagram() {
        return Mermaid.of(shown());
    }
}
