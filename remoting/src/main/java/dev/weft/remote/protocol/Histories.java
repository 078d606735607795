package dev.weft.remote.protocol;

import dev.weft.fiber.internal.Engine;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What a node remembers of the peers that it has lately had, or tried to have, a session with. Guarded by its lock. */
final class Histories {
    /** Besides the longest backoff and the longest handshake. */
    private static final long MEMORY = TimeUnit.MINUTES.toNanos(1);

    private static final class History {
        /** The present backoff, or 0 if the last dial did not fail. */
        long pause;

        long notBefore;
        long lastSerial;
        long replacedUntil;
        long changed;
    }

    private static final History NONE = new History();

    private final Engine engine;
    private final Settings settings;

    /** In the order of their last changes. */
    private final Map<NodeId, History> byPeer = new LinkedHashMap<>();

    Histories(Engine engine, Settings settings) {
        this.engine = engine;
        this.settings = settings;
    }

    /** Whether the last dial failed, and the pause after it has not passed. */
    synchronized boolean isBackingOff(NodeId peer) {
        return byPeer.getOrDefault(peer, NONE).pause > 0 && waitBeforeDial(peer) > 0;
    }

    /** Whether another incarnation has just been found at its address, so that a dial would be in vain. */
    synchronized boolean isReplaced(NodeId peer) {
        return engine.nanoTime() < byPeer.getOrDefault(peer, NONE).replacedUntil;
    }

    synchronized long waitBeforeDial(NodeId peer) {
        return byPeer.getOrDefault(peer, NONE).notBefore - engine.nanoTime();
    }

    synchronized long lastSerial(NodeId peer) {
        return byPeer.getOrDefault(peer, NONE).lastSerial;
    }

    synchronized void onDialFailed(NodeId peer) {
        History history = change(peer);
        history.pause = Math.min(settings.maxBackoff(), Math.max(settings.firstBackoff(), 2 * history.pause));
        history.notBefore = engine.deadlineIn(history.pause - engine.random().nextLong(history.pause / 4 + 1));
    }

    synchronized void onReplaced(NodeId peer) {
        change(peer).replacedUntil = engine.deadlineIn(settings.maxBackoff());
    }

    /** A connection that is lost at once is not dialled again at once. */
    synchronized void onOpened(NodeId peer, long serial) {
        History history = change(peer);
        history.pause = 0;
        history.replacedUntil = 0;
        history.notBefore = engine.deadlineIn(settings.firstBackoff());
        history.lastSerial = serial;
    }

    synchronized void onLost(NodeId peer, long serial) {
        change(peer).lastSerial = serial;
    }

    private History change(NodeId peer) {
        long now = engine.nanoTime();
        History history = byPeer.remove(peer);
        long kept = MEMORY + settings.maxBackoff() + settings.handshakeTimeout();
        for (var oldest = byPeer.values().iterator(); oldest.hasNext() && now - oldest.next().changed > kept; ) {
            oldest.remove();
        }
        history = history != null ? history : new History();
        history.changed = now;
        byPeer.put(peer, history);
        return history;
    }
}
