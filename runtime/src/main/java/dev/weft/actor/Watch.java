package dev.weft.actor;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One watch. It stands in the ties of both incarnations, and the end of either takes it out of the other's. It fires
 * once because the target's ties either take it, and hand it over once at the end, or refuse it.
 */
final class Watch {
    final @Nullable Function<ExitMessage, ?> mapper;

    private final Incarnation<?> watcher;
    private volatile @Nullable Incarnation<?> target;
    private volatile boolean cancelled;

    Watch(Incarnation<?> watcher, @Nullable Function<ExitMessage, ?> mapper) {
        this.watcher = watcher;
        this.mapper = mapper;
    }

    Watch begin(LocalRef<?> ref) {
        Incarnation<?> watched = ref.current();
        target = watched;
        if (!watcher.ties().tryAdd(this)) {
            return this;
        }
        while (!watched.ties().tryAdd(this)) {
            if (ref.current() == watched) {
                fire(ref, Exits.NO_ACTOR);
                break;
            }
            watched = ref.current();
            target = watched;
        }
        return this;
    }

    /** Sets the mark before reading the target, so that {@link #begin} either sees it or is undone. */
    void cancel() {
        cancelled = true;
        watcher.ties().remove(this);
        Incarnation<?> watched = target;
        if (watched != null) {
            watched.ties().remove(this);
        }
    }

    void onEndOf(Incarnation<?> ended, ExitReason reason) {
        if (ended == watcher) {
            cancel();
        } else {
            fire(ended.ref, reason);
        }
    }

    private void fire(LocalRef<?> ended, ExitReason reason) {
        watcher.ties().remove(this);
        new Notice(watcher, ended, reason, this).send();
    }

    boolean isCancelled() {
        return cancelled;
    }

    boolean isBetween(Incarnation<?> expectedWatcher, ActorRef<?> expectedTarget) {
        Incarnation<?> watched = target;
        return watcher == expectedWatcher && watched != null && watched.ref == expectedTarget;
    }

    @Override
    public String toString() {
        return "watch by " + watcher + " on " + target;
    }
}
