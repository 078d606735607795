package dev.weft.mailbox.internal;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The items that have left the queue without being received, oldest first. Changed under the mailbox's lock. */
final class Skipped {
    private final Chain<Candidate> candidates = new Chain<>();
    private long serials;
    private int roomInUse;

    boolean isEmpty() {
        return candidates.first() == null;
    }

    int roomInUse() {
        return roomInUse;
    }

    Candidate add(Object item) {
        Candidate candidate = new Candidate(++serials, item);
        candidates.add(candidate);
        roomInUse += candidate.takesRoom ? 1 : 0;
        return candidate;
    }

    /** The oldest candidate after the cursor that no receive has in hand. The cursor may have been removed. */
    @Nullable
    Candidate firstFreeAfter(@Nullable Candidate cursor) {
        long seen = cursor == null ? 0 : cursor.serial;
        Candidate candidate = cursor != null && cursor.linked ? cursor.next : candidates.first();
        while (candidate != null && (candidate.inHand || candidate.serial <= seen)) {
            candidate = candidate.next;
        }
        return candidate;
    }

    @Nullable
    Candidate first(Predicate<Candidate> wanted) {
        Candidate candidate = candidates.first();
        while (candidate != null && !wanted.test(candidate)) {
            candidate = candidate.next;
        }
        return candidate;
    }

    /** True if the candidate had room, which the caller must now release. */
    boolean giveUpRoom(Candidate candidate) {
        boolean had = candidate.takesRoom;
        candidate.takesRoom = false;
        roomInUse -= had ? 1 : 0;
        return had;
    }

    /** True if the candidate had room, which the caller must now release. */
    boolean remove(Candidate candidate) {
        candidates.remove(candidate);
        return giveUpRoom(candidate);
    }
}
