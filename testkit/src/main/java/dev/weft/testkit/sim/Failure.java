package dev.weft.testkit.sim;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a run has failed.
 *
 * @param escape whether something outside the simulation took part, so that the run may not repeat
 * @param state what each strand was doing
 */
public record Failure(String text, @Nullable Throwable cause, boolean escape, List<String> state) {
    /** Whether a shorter run still shows the same fault. The numbers in names and messages may differ. */
    boolean isLike(@Nullable Failure other) {
        return other != null && !other.escape && kind().equals(other.kind());
    }

    private String kind() {
        return text.replaceAll("\\d+", "") + (cause == null ? null : cause.getClass());
    }
}
