package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.Life;
import dev.weft.actor.internal.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The watches across a session, in both directions. Each has an id, and fires for whoever takes it out of its table. The
 * tables are guarded by this object's lock, which is taken before an actor's ties' and the outbox's.
 */
final class Watches {
    private final Session session;
    private final Map<Long, Route.Ending> ours = new LinkedHashMap<>();
    private final Map<Long, Theirs> theirs = new LinkedHashMap<>();
    private long lastId;
    private boolean closed;

    Watches(Session session) {
        this.session = session;
    }

    /** @param watcher its number, in whose lane the notice is to wait */
    Route.Undo watch(ActorId target, long watcher, Route.Ending onEnd) {
        synchronized (this) {
            if (!closed) {
                long id = ++lastId;
                ours.put(id, onEnd);
                session.outbox.signal(Frame.WATCH.of(out -> {
                    out.writeVarLong(id, true);
                    target.write(out);
                    out.writeVarLong(watcher, true);
                }));
                return () -> unwatch(id);
            }
        }
        onEnd.accept(Reasons.NODE_DOWN);
        return () -> {};
    }

    synchronized boolean isEmpty() {
        return ours.isEmpty();
    }

    private void unwatch(long id) {
        if (take(id) != null) {
            session.outbox.signal(Frame.UNWATCH.of(id));
        }
    }

    private synchronized Route.@Nullable Ending take(long id) {
        return ours.remove(id);
    }

    void onDown(Input in) {
        long id = in.readVarLong(true);
        ExitReason reason = Reasons.read(in);
        Route.Ending onEnd = take(id);
        if (onEnd != null) {
            onEnd.accept(reason);
        }
    }

    synchronized void onWatch(Input in) {
        long id = in.readVarLong(true);
        ActorId target = ActorId.read(in);
        Theirs watch = new Theirs(id, in.readVarLong(true));
        if (target.equals(ActorId.NODE)) {
            return; // it ends with the session
        } else if (theirs.putIfAbsent(id, watch) != null) {
            throw new Violation("it sets a watch twice");
        }
        watch.target = session.node.host.tryObserve(session.node.refs.local(target), watch);
        if (watch.target == null) {
            watch.fire(Reasons.NO_ACTOR);
        }
    }

    synchronized void onUnwatch(long id) {
        Theirs watch = theirs.remove(id);
        if (watch != null) {
            watch.detach();
        }
    }

    void close() {
        List<Route.Ending> fired;
        synchronized (this) {
            closed = true;
            theirs.values().forEach(Theirs::detach);
            theirs.clear();
            fired = List.copyOf(ours.values());
            ours.clear();
        }
        fired.forEach(onEnd -> onEnd.accept(Reasons.NODE_DOWN));
    }

    private final class Theirs implements Life.Observer {
        private final long id;
        private final long watcher;
        private @Nullable Life target;

        Theirs(long id, long watcher) {
            this.id = id;
            this.watcher = watcher;
        }

        @Override
        public void onEndOf(Life ended, ExitReason reason) {
            fire(reason);
        }

        void fire(ExitReason reason) {
            byte[] frame = Frame.DOWN.of(out -> {
                out.writeVarLong(id, true);
                Reasons.write(out, reason, session.outbox);
            });
            synchronized (Watches.this) {
                if (theirs.remove(id, this)) {
                    session.outbox.signalBehind(watcher, frame);
                }
            }
        }

        void detach() {
            if (target != null) {
                target.remove(this);
            }
        }
    }
}
