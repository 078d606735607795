package dev.weft.actor;

import dev.weft.actor.internal.Life;
import dev.weft.actor.internal.Route.Undo;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One watch. It stands in the ties of both incarnations, and the end of either takes it out of the other's. It fires
 * once because the target's ties either take it, and hand it over once at the end, or refuse it. For a target in another
 * JVM, its route does the same.
 */
final class Watch implements Life.Observer {
    final @Nullable Function<ExitMessage, ?> mapper;

    private final Incarnation<?> watcher;
    private volatile @Nullable Ref<?> target;

    /** Takes this watch from the target. */
    private volatile @Nullable Undo undo;

    private volatile boolean cancelled;

    Watch(Incarnation<?> watcher, @Nullable Function<ExitMessage, ?> mapper) {
        this.watcher = watcher;
        this.mapper = mapper;
    }

    Watch begin(Ref<?> ref) {
        if (ref instanceof AliasRef<?> alias) {
            throw alias.refusal();
        }
        target = ref;
        if (!watcher.ties().tryAdd(this)) {
            return this;
        }
        Undo detach = ref instanceof FarRef<?> far
                ? far.route.watch(watcher.ref, reason -> fire(ref, reason))
                : attachTo((LocalRef<?>) ref);
        undo = detach;
        if (cancelled && detach != null) {
            detach.run();
        }
        return this;
    }

    private @Nullable Undo attachTo(LocalRef<?> ref) {
        Ties watched = ref.tryObserve(this);
        if (watched == null) {
            fire(ref, Exits.NO_ACTOR);
            return null;
        }
        return () -> watched.remove(this);
    }

    /** Sets the mark before reading {@code undo}, so that this or {@link #begin} runs that. */
    void cancel() {
        cancelled = true;
        watcher.ties().remove(this);
        Undo detach = undo;
        if (detach != null) {
            detach.run();
        }
    }

    @Override
    public void onEndOf(Life ended, ExitReason reason) {
        if (ended == watcher.ties()) {
            cancel();
        } else {
            fire(ended.ref(), reason);
        }
    }

    private void fire(ActorRef<?> ended, ExitReason reason) {
        watcher.ties().remove(this);
        new Notice(watcher, ended, reason, this).send();
    }

    boolean isCancelled() {
        return cancelled;
    }

    boolean isBetween(Incarnation<?> expectedWatcher, ActorRef<?> expectedTarget) {
        return watcher == expectedWatcher && expectedTarget.equals(target);
    }

    @Override
    public String toString() {
        return "watch by " + watcher + " on " + target;
    }
}
