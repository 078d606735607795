package dev.weft.cluster;

import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.KeeperException.Code;

/**
 * Tells when a node must assume that its session may soon pass. It runs on timers and on ZooKeeper's thread, and needs no
 * carrier.
 *
 * <p>A connection proves nothing, since a server that has lost its leader goes on answering reads. So six times in a timeout
 * this commits a transaction that checks the node's own entry. The leader hears of a session's activity at least every half
 * tick, which is at most a quarter of the timeout. So a commit that was sent at <i>t</i> shows that the session lasts until
 * <i>t</i> + (1 - 1/6 - 1/4) of the timeout. The lease is held until <i>t</i> + 1/2, and once it has lapsed it stays so.
 */
final class LeaseClock {
    private static final int PROBES_PER_TIMEOUT = 6;

    /** Must not wait. */
    interface Alarm {
        void onLapse(String why);
    }

    private final Engine engine;
    private final CuratorFramework client;
    private final String entry;
    private final long timeout;
    private final Alarm alarm;

    // Written under this object's lock.
    private volatile long heldUntil;
    private volatile boolean stopped;

    /** @param confirmedAt when the entry's creation was sent */
    LeaseClock(Engine engine, CuratorFramework client, String entry, long timeout, long confirmedAt, Alarm alarm) {
        this.engine = engine;
        this.client = client;
        this.entry = entry;
        this.timeout = timeout;
        this.alarm = alarm;
        heldUntil = confirmedAt + timeout / 2;
    }

    void start() {
        probe();
        watch();
    }

    boolean isHeld() {
        return engine.nanoTime() < heldUntil && !stopped;
    }

    synchronized void stop() {
        stopped = true;
    }

    private void watch() {
        long until;
        synchronized (this) {
            until = isHeld() ? heldUntil : 0;
        }
        if (until > 0) {
            engine.startTimer(until, this::watch);
        } else if (!stopped) {
            alarm.onLapse("it has confirmed nothing for " + TimeUnit.NANOSECONDS.toMillis(timeout / 2)
                    + " ms, or this JVM was paused for that long");
        }
    }

    private void probe() {
        if (!isHeld()) {
            return;
        }
        long sentAt = engine.nanoTime();
        engine.startTimer(sentAt + timeout / PROBES_PER_TIMEOUT, this::probe);
        try {
            client.transaction()
                    .inBackground((same, event) -> onAnswer(Code.get(event.getResultCode()), sentAt))
                    .forOperations(client.transactionOp().check().forPath(entry));
        } catch (Exception unsent) {
            Log.CLUSTER.log(Level.DEBUG, () -> "A lease could not be renewed", unsent);
        }
    }

    private void onAnswer(Code code, long sentAt) {
        if (code == Code.OK) {
            renew(sentAt + timeout / 2);
        } else if (code == Code.NONODE || code == Code.SESSIONEXPIRED) {
            alarm.onLapse("it has ended the session, or the node's entry was deleted");
        }
    }

    private synchronized void renew(long until) {
        if (isHeld()) {
            heldUntil = Math.max(heldUntil, until);
        }
    }
}
