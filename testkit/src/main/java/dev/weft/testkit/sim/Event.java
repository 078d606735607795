package dev.weft.testkit.sim;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One line of a trace.
 *
 * @param to the other end of an arrow
 */
public record Event(
        int step,
        long time,
        Kind kind,
        String who,
        @Nullable String to,
        String text) {
    /** How it is worded and drawn. */
    public enum Kind {
        SEND("sends to "),
        ASK("asks "),
        REPLY("replies to "),
        SIGNAL("signals "),
        /** Shown in the list alone, since an arrow has said as much. */
        DETAIL(""),
        NOTE(""),
        FAULT("FAULT: "),
        SWITCH("SWITCH: ");

        private final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%5d %9s  %s ", step, Trace.time(time), who)
                + kind.words
                + (to == null ? "" : to + ": ")
                + text;
    }
}
