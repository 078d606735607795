package dev.weft.actor;

import dev.weft.mailbox.MailboxConfig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One actor in a {@link Dump}. Immutable. It holds nothing of any message but a class. */
public sealed interface ActorSnapshot permits Snapshot {
    ActorRef<?> ref();

    /** Its path in a tree, or its name, or else its class and a number. */
    String path();

    /** The names under which it can be looked up. */
    List<String> registered();

    /** The ref of the place above it in a tree, if any. */
    @Nullable
    ActorRef<?> supervisor();

    /** The name of its class, or the kind of supervisor that it is. Empty if it has never been made. */
    String type();

    State state();

    /** How many messages are in its mailbox. */
    int mailboxDepth();

    /** Its capacity and policy. Null until a supervised actor's first start. */
    @Nullable
    MailboxConfig mailbox();

    /** How many it has received, across restarts. */
    long messages();

    long restarts();

    /** The exception of its latest crash or failed start, if it is supervised and has had one. */
    @Nullable
    Throwable lastFailure();

    /** The class of the message that it has in hand, if any. */
    @Nullable
    Class<?> handling();

    /** A few words, such as "a message". Null unless it waits in Weft. */
    @Nullable
    String waitsFor();

    /** The actor whose reply it waits for, or in whose mailbox it waits for room, if any. */
    @Nullable
    ActorRef<?> awaited();

    /** Where it is pinned, and the remedy. Null unless it is, against its will. */
    @Nullable
    String pin();

    /** The innermost frame first. It is empty for an actor that moved each time that it was looked at. */
    List<StackTraceElement> stack();

    /** What an actor is doing. Later versions may add states. */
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
