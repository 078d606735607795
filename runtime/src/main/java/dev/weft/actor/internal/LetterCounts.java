package dev.weft.actor.internal;

import dev.weft.actor.DeadLetter.Reason;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Dead letters by reason. Safe to share. */
public final class LetterCounts {
    private final Map<Reason, LongAdder> counts = new EnumMap<>(Reason.class);

    public LetterCounts() {
        for (Reason reason : Reason.values()) {
            counts.put(reason, new LongAdder());
        }
    }

    @SuppressWarnings("NullAway") // every reason is a key
    public void add(Reason reason, long letters) {
        counts.get(reason).add(letters);
    }

    public Map<Reason, Long> read() {
        Map<Reason, Long> sums = new EnumMap<>(Reason.class);
        counts.forEach((reason, count) -> sums.put(reason, count.sum()));
        return Collections.unmodifiableMap(sums);
    }
}
