package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.Statistics;
import dev.weft.fiber.internal.LogLimit;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.SenderLine;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What remoting and clusters need from an actor system. */
public interface RemoteHost {
    /** Every {@code ActorSystem} is one. */
    interface Source {
        RemoteHost remoteHost();
    }

    <M> ActorRef<M> refFor(Route route);

    <M> ActorRef<M> refFor(Alias alias);

    /** Whether the task is an actor in that supervisor's tree. */
    boolean isBelow(Task task, ActorRef<?> supervisor);

    /** Has a cluster show in the statistics. */
    void addCluster(Supplier<Statistics.OfCluster> figures);

    void removeCluster(Supplier<Statistics.OfCluster> figures);

    /** A local ref that is down, and stays so. */
    <M> ActorRef<M> deadRef(String name);

    /**
     * Null for a local ref.
     *
     * @throws IllegalArgumentException if Weft did not make the ref
     */
    @Nullable
    Route routeOf(ActorRef<?> ref);

    /** Adds the observer to the incarnation that is running or pending, and gives that. Null if the actor is down. */
    @Nullable
    Life tryObserve(ActorRef<?> local, Life.Observer observer);

    boolean isDown(ActorRef<?> local);

    /** Null until a supervised actor's first start. */
    @Nullable
    MailboxConfig mailboxOf(ActorRef<?> local);

    Ask<@Nullable Object> newAsk(ActorRef<?> local, Ask.FarAsker asker);

    /**
     * Delivers a message from another JVM, and never waits.
     *
     * @param promised whether its sender was told that it got in, so that it stands in line rather than be refused
     * @return true if the message is queued or given up. Otherwise it stands in line for room, and {@code onSettled} is
     *     run when it leaves, perhaps under a lock
     */
    boolean deliver(
            ActorRef<?> local,
            Object message,
            @Nullable Ask<?> ask,
            Map<String, String> context,
            boolean promised,
            SenderLine.Leaver onSettled);

    /** The caller's propagated values that are strings, by the names of their propagators. */
    Map<String, String> captureContext();

    /** Has a node's peers show in the statistics. */
    void addPeers(Supplier<List<Statistics.OfPeer>> peers);

    void removePeers(Supplier<List<Statistics.OfPeer>> peers);

    void publish(DeadLetter letter);

    LogLimit logLimit();

    /**
     * Has the system run the action when it closes, after its actors have ended.
     *
     * @throws IllegalStateException if the system is closing
     */
    void addCloseHook(Runnable hook);

    void removeCloseHook(Runnable hook);
}
