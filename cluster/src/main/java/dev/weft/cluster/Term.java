package dev.weft.cluster;

import dev.weft.cluster.ClusterException.Reason;
import dev.weft.cluster.Keeper.Stored;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.zookeeper.CreateMode;
import org.jspecify.annotations.Nullable;

/**
 * One membership of a node: a ZooKeeper session, and all that is held through it.
 *
 * <pre>
 * from      to      by
 * ENTERING  LIVE    {@link #enter}
 * any       OVER    {@link #end}, by anyone: it fails every call, and kills every shard
 * OVER      CLOSED  {@link #close}, once the shards have ended. Only then does the node give up its claims
 * </pre>
 */
final class Term {
    final Keeper keeper;
    final Seat seat;

    private final Station station;
    private final Set<Tenure> tenures = ConcurrentHashMap.newKeySet();
    private final AtomicLong claims = new AtomicLong();

    /** Published by the clock. */
    private long session;

    private volatile @Nullable LeaseClock clock;

    Term(Station station, Seat seat) {
        this.station = station;
        this.seat = seat;
        keeper = new Keeper(station.access);
    }

    /** If this throws, the term is over. */
    void enter() throws ClusterException, InterruptedException {
        Engine engine = station.engine;
        Duration patience = station.access.joinTimeout();
        Scheduler.Timer limit = engine.startTimer(
                engine.deadlineIn(TimeUnit.NANOSECONDS.convert(patience)),
                () -> end(new ClusterException(
                        Reason.UNREACHABLE,
                        station.access + " did not answer within " + patience.toMillis()
                                + " ms. It may be down, lack a quorum, or differ on TLS: its client logs each attempt",
                        null)));
        try {
            keeper.client.start();
            agreeOnLayout(station.layout);
            takeSeat();
        } catch (ClusterException failed) {
            end(failed);
            throw failed;
        } finally {
            limit.cancel();
        }
    }

    private void agreeOnLayout(Layout layout) throws ClusterException, InterruptedException {
        agree(layout.root, Layout.VERSION, "the layout");
        for (String folder : layout.folders()) {
            keeper.create(folder, "", CreateMode.PERSISTENT);
        }
        for (Kind<?> kind : station.kinds) {
            agree(layout.kind(kind), Layout.describe(kind), kind.toString());
        }
    }

    private void agree(String path, String ours, String subject) throws ClusterException, InterruptedException {
        Stored theirs = keeper.read(path);
        while (theirs == null) {
            keeper.create(path, ours, CreateMode.PERSISTENT);
            theirs = keeper.read(path);
        }
        if (!theirs.text().equals(ours)) {
            throw new ClusterException(
                    Reason.INCOMPATIBLE,
                    "for " + subject + ", " + station + " has " + Log.quote(theirs.text()) + " at " + path
                            + ", but this node has " + Log.quote(ours),
                    null);
        }
    }

    private void takeSeat() throws ClusterException, InterruptedException {
        String path = station.layout.member(seat.id());
        long sentAt = station.engine.nanoTime();
        keeper.create(path, seat.toLine(), CreateMode.EPHEMERAL);
        Stored entry = keeper.read(path);
        session = entry == null ? 0 : entry.stat().getEphemeralOwner();
        long granted = keeper.client.getZookeeperClient().getLastNegotiatedSessionTimeoutMs();
        if (granted != station.access.lease().toMillis()) {
            station.warn(
                    "lease",
                    () -> station.access + " grants a lease of " + granted + " ms, not of "
                            + station.access.lease().toMillis() + " ms");
        }
        LeaseClock started = new LeaseClock(
                station.engine, keeper.client, path, TimeUnit.MILLISECONDS.toNanos(granted), sentAt, this::onLapse);
        clock = started;
        started.start();
        if (isOver()) {
            started.stop();
        }
    }

    private void onLapse(String why) {
        end(new ClusterException(Reason.UNREACHABLE, "out of touch with " + station.access + ": " + why, null));
    }

    boolean isLive() {
        LeaseClock running = clock;
        return running != null && running.isHeld();
    }

    boolean isOver() {
        return keeper.ending() != null;
    }

    /** Throws unless it is live, as a request of the user's must. */
    Term checked() throws ClusterException {
        keeper.checkNotEnded();
        if (!isLive()) {
            throw new ClusterException(Reason.UNREACHABLE, "out of touch with " + station.access, null);
        }
        return this;
    }

    /** Known once it has been live. */
    long session() {
        return session;
    }

    String newClaimName() {
        return seat.id() + "-" + claims.incrementAndGet();
    }

    /** A tenure is added before its first call, so the end either finds it or fails that call. */
    Set<Tenure> tenures() {
        return tenures;
    }

    /** Never waits. */
    void end(ClusterException why) {
        if (keeper.end(why)) {
            LeaseClock running = clock;
            if (running != null) {
                running.stop();
            }
            tenures.forEach(Tenure::abort);
            station.poke();
        }
    }

    void awaitVacant() throws InterruptedException {
        for (Tenure tenure : tenures) {
            tenure.ended.await();
        }
    }

    /** Works in an actor that has been killed, too. */
    void close() {
        end(new ClusterException(Reason.UNREACHABLE, "this node has left " + station, null));
        Uninterrupted.run(this::awaitVacant);
        Uninterrupted.run(() -> Fiber.blocking(() -> {
            keeper.client.close();
            return true;
        }));
    }
}
