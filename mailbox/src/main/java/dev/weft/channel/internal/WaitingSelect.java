package dev.weft.channel.internal;

import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.WaitingStrand;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A strand that stands in several lines, and perhaps waits for its mailbox too. */
final class WaitingSelect extends WaitingStrand {
    private final List<Stand> stands;
    private final @Nullable Blocker mailbox;

    private WaitingSelect(Attempt attempt, long deadline) {
        super(attempt.task, deadline);
        stands = List.copyOf(attempt.stands);
        mailbox = attempt.mailbox;
    }

    /** Gives the stand at which a message passed, if any did. It has left every line by then. */
    static @Nullable Stand await(Attempt attempt, long deadline) throws InterruptedException {
        WaitingSelect select = new WaitingSelect(attempt, deadline);
        try {
            boolean joined = select.joinAll();
            while (joined && select.mustPark()) {
                if (!Continuation.suspend()) {
                    select.block();
                }
            }
            select.conclude();
        } finally {
            select.leave();
        }
        for (Stand stand : select.stands) {
            if (stand.wasServed()) {
                return stand;
            }
        }
        return null;
    }

    /** False if there is no use in waiting. */
    private boolean joinAll() {
        try {
            for (Stand stand : stands) {
                if (isDecided() || !stand.join(this)) {
                    return false;
                }
            }
            return true;
        } catch (RuntimeException | Error refused) {
            if (tryCancel()) {
                throw refused;
            }
            return false; // an earlier line has served it, and that message must not be lost
        }
    }

    @Override
    protected void leave() {
        for (Stand stand : stands) {
            stand.leave();
        }
    }

    @Override
    public boolean isReady() {
        return super.isReady() || (mailbox != null && mailbox.isReady());
    }

    @Override
    public boolean includes(Blocker other) {
        return mailbox != null && mailbox.includes(other);
    }

    @Override
    public String describe() {
        return Stream.concat(
                        Stream.ofNullable(mailbox).map(Blocker::describe),
                        stands.stream().map(stand -> stand.conduit.toString()))
                .collect(Collectors.joining(" or ", "a select of ", ""));
    }
}
