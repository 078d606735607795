package dev.weft.channel.internal;

import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one select, send or receive has learnt from the ports that it has tried.
 *
 * <p>A channel hands its message to a waiting select, past any transforms. The select then polls that case again, and
 * while it {@link #holdsMessage} no other leaf gives one. So the message goes up through the transforms at once.
 */
public final class Attempt implements AutoCloseable {
    final Task task = Task.current();

    // Of the present round.
    final List<Stand> stands = new ArrayList<>();
    int operation;
    boolean looksAgain;

    @Nullable
    Blocker mailbox;

    Stand.@Nullable ToReceive handed;

    private @Nullable List<Exclusive> occupied;

    Attempt() {}

    /** Starts a round, which is a switch point. */
    void begin(boolean interruptible) throws InterruptedException {
        task.pace(1);
        if (interruptible) {
            task.checkInterrupt();
        } else {
            task.checkKilled();
        }
        stands.clear();
        looksAgain = false;
        mailbox = null;
    }

    public boolean holdsMessage() {
        return handed != null;
    }

    /** Null if the message in hand is another leaf's. */
    @Nullable
    Receipt takeHanded(Source<?> leaf) {
        Stand.ToReceive stand = handed;
        if (stand == null || stand.leaf != leaf) {
            return null;
        }
        handed = null;
        return stand.receipt;
    }

    void waitFor(Stand stand) {
        stand.operation = operation;
        stands.add(stand);
    }

    /** For the strand's own mailbox, which has no line: it wakes a blocker that {@linkplain Blocker#includes includes} it. */
    public void waitFor(Blocker ownMailbox) {
        mailbox = ownMailbox;
    }

    /** A message came to nothing, and there may be another behind it. The other cases get their turn first. */
    void lookAgain() {
        looksAgain = true;
    }

    /** Keeps other strands out of a port until this attempt is closed. */
    void occupy(Exclusive port) {
        if (port.enter(task)) {
            if (occupied == null) {
                occupied = new ArrayList<>(2);
            }
            occupied.add(port);
        }
    }

    @Override
    public void close() {
        if (occupied != null) {
            occupied.forEach(Exclusive::exit);
        }
    }
}
