package dev.weft.actor;

import dev.weft.actor.internal.ChildSlot;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The succession of incarnations behind a supervised ref. This object's lock settles the one race, between an actor
 * that ends and a supervisor that retires the slot: whichever comes second takes the ref down.
 */
final class Slot<M> implements ChildSlot<M> {
    private final LocalRef<M> ref;
    private boolean retired;
    private @Nullable Object kept;
    private volatile @Nullable Start<M> latest;
    private volatile @Nullable Runnable afterEnd;

    /** {@code settled} opens when {@code init()} has returned, or the incarnation has ended without that. */
    private static final class Start<M> {
        final Incarnation<M> incarnation;
        final Latch settled = new Latch("the init() of a child");
        volatile boolean initialised;

        Start(Incarnation<M> incarnation) {
            this.incarnation = incarnation;
        }
    }

    Slot(LocalSystem system, String path) {
        ref = new LocalRef<>(system, path, this);
    }

    @Override
    public LocalRef<M> ref() {
        return ref;
    }

    /** The first value that any incarnation has offered. */
    synchronized Object keep(Object offered) {
        if (kept == null) {
            kept = offered;
        }
        return kept;
    }

    @Override
    public void prepare() throws InterruptedException {
        while (true) {
            Task.current().checkKilled();
            Incarnation<M> current = ref.current();
            if (!current.isPending()) {
                current.kill();
                current.awaitEnd(Task.NEVER);
            }
            synchronized (this) {
                Task.current().checkKilled(); // an ancestor kills the caller, then retires this slot for good
                retired = false;
                current = ref.current();
                if (current.hasEnded()) {
                    ref.mailbox.reopen();
                    ref.advanceTo(new Incarnation<>(ref, current));
                }
                if (ref.current().isPending()) {
                    return;
                }
            }
        }
    }

    @Override
    public Optional<Throwable> start(Actor<M, ?> actor, @Nullable Scheduler scheduler) throws InterruptedException {
        Task.current().checkKilled();
        Task.Mode mode = ref.system.modeOf(actor);
        Start<M> start = new Start<>(ref.current());
        start.incarnation.admit(actor, ref.system.engineFor(scheduler));
        latest = start;
        start.incarnation.launch(mode);
        start.settled.await();
        return start.initialised ? Optional.empty() : Optional.of(whyNot(start.incarnation));
    }

    private static Throwable whyNot(Incarnation<?> failed) {
        try {
            failed.result();
            return new InterruptedException(failed + " was stopped in init()");
        } catch (ExecutionException e) {
            return e.getCause() != null ? e.getCause() : e;
        }
    }

    void onInitialised(Incarnation<?> incarnation) {
        Start<M> start = latest;
        if (start != null && start.incarnation == incarnation) {
            start.initialised = true;
            start.settled.open();
        }
    }

    @Override
    public void afterEachEnd(Runnable action) {
        afterEnd = action;
    }

    @Override
    public boolean isRunByCaller() {
        Incarnation<M> current = ref.current();
        return current == Task.current() && !current.isEnding();
    }

    void onEnded(Incarnation<?> incarnation) {
        Runnable action = afterEnd;
        if (action != null) {
            action.run();
        }
        Start<M> start = latest;
        if (start != null && start.incarnation == incarnation) {
            start.settled.open();
        }
    }

    /** Makes a restart pending in place of an ending incarnation, unless the slot is retired. */
    synchronized boolean tryHandOver(Incarnation<M> ending) {
        if (retired) {
            return false;
        }
        ref.mailbox.detach();
        synchronized (ending.ties()) { // whoever finds it ended, under this lock, also finds its successor
            ending.markEnded();
            ref.advanceTo(new Incarnation<>(ref, ending));
        }
        return true;
    }

    @Override
    public void stop() {
        Start<M> start = latest;
        if (start == null || start.incarnation.isEnding()) {
            return;
        }
        if (isRetired()) {
            Marker.send(start.incarnation, Marker.Kind.STOP);
        } else {
            start.incarnation.stopNow();
        }
    }

    @Override
    public boolean awaitEnd(Duration timeout) throws InterruptedException {
        Start<M> start = latest;
        return start == null
                || start.incarnation.awaitEnd(Task.current().deadlineIn(TimeUnit.NANOSECONDS.convert(timeout)));
    }

    @Override
    public void retire() {
        Incarnation<M> current;
        synchronized (this) {
            retired = true;
            current = ref.current();
        }
        current.callOff();
    }

    @Override
    public synchronized boolean isRetired() {
        return retired;
    }
}
