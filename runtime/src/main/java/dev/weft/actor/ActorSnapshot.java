package dev.weft.actor;

import dev.weft.mailbox.MailboxConfig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One actor in a {@link Dump}. It holds nothing of any message but a class.
 *
 * @param path its path in a tree, or its name, or else its class and a number
 * @param registered the names under which it can be looked up
 * @param supervisor the ref of the place above it in a tree, if any
 * @param type the name of its class, or the kind of supervisor that it is. Empty if it has never been made
 * @param mailbox its capacity and policy. Null until a supervised actor's first start
 * @param messages how many it has received, across restarts
 * @param lastFailure the exception of its latest crash or failed start
 * @param handling the class of the message that it has in hand
 * @param waitsFor a few words, such as "a message"
 * @param awaited the actor whose reply it waits for, or in whose mailbox it waits for room
 * @param pin where it is pinned, and the remedy
 * @param stack the innermost frame first. It is empty for an actor that moved each time that it was looked at
 */
public record ActorSnapshot(
        ActorRef<?> ref,
        String path,
        List<String> registered,
        @Nullable ActorRef<?> supervisor,
        String type,
        State state,
        int mailboxDepth,
        @Nullable MailboxConfig mailbox,
        long messages,
        long restarts,
        @Nullable Throwable lastFailure,
        @Nullable Class<?> handling,
        @Nullable String waitsFor,
        @Nullable ActorRef<?> awaited,
        @Nullable String pin,
        List<StackTraceElement> stack) {
    /** What an actor is doing. */
    public enum State {
        /** It has a thread. It may be blocked outside Weft. */
        RUNNING,
        /** It can run, and waits for a carrier. */
        READY,
        /** It waits in Weft. */
        WAITING,
        /** It waits where its fiber cannot suspend, and so holds a thread. */
        PINNED,
        /** It has kept its carrier for longer than {@code stuckWarning} without waiting in Weft. */
        STUCK,
        /** It waits for its supervisor to start it. Its mailbox takes messages meanwhile. */
        RESTARTING,
        /** It is a child that has ended, with no restart pending. */
        DOWN
    }
}
