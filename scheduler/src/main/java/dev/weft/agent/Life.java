package dev.weft.agent;

import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One life of an agent, the same under every driver. Anyone may move it to ENDING, under this object's lock. All else
 * is done by the driver's strand, so no hook ever runs beside a step.
 */
abstract sealed class Life implements AgentControl permits AgentRunner, AgentInvoker, Members.Member {
    /** How soon an agent that keeps throwing is tried again, if its driver would otherwise wait to be woken. */
    static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    final Agent agent;
    final String role;

    private final Latch ended;
    private volatile AgentState state = AgentState.NEW;
    private volatile @Nullable Throwable failure;
    private volatile long errorCount;
    private volatile boolean retryDue;
    private @Nullable Throwable unreported;
    private boolean started;
    private boolean threwLast;

    Life(Agent agent) {
        this.agent = Objects.requireNonNull(agent, "agent");
        role = Objects.requireNonNull(agent.roleName(), "roleName");
        ended = new Latch("the end of " + this);
    }

    /** Passes an error on towards the handler. */
    @Suspendable
    abstract void handle(Life source, Throwable error);

    /** Makes sure that the driver notices the move to ENDING. */
    void alertDriver() {
        wake();
    }

    /** An interrupt is aimed at the driver's strand, so it is the driver that fails. */
    void onInterrupt(InterruptedException cause) {
        fail(cause);
    }

    /** Precedes the last change of state. */
    void closed() {}

    /** Whatever is due: the start hook, a step of work, the close hook. */
    final int step() {
        start();
        int work = state == AgentState.RUNNING ? work() : 0;
        if (state == AgentState.ENDING) {
            finish();
        }
        return work;
    }

    final void start() {
        if (started) {
            return;
        }
        started = true;
        try {
            agent.onStart(this);
        } catch (Throwable thrown) {
            failInHook(thrown);
        }
        synchronized (this) {
            if (state == AgentState.NEW) {
                state = AgentState.RUNNING;
            }
        }
    }

    /** A step that threw may have left work behind, for which nobody will wake the driver again. */
    final int work() {
        try {
            int work = agent.doWork();
            if (threwLast) {
                threwLast = false;
            }
            return work;
        } catch (InterruptedException e) {
            onInterrupt(e);
            return 0;
        } catch (Throwable thrown) {
            rethrowKill(thrown);
            report(this, thrown);
        }
        if (!threwLast) {
            threwLast = true;
            return 1;
        }
        retrySoon();
        return 0;
    }

    private void retrySoon() {
        if (!retryDue) {
            retryDue = true;
            Engine engine = Task.current().engine();
            engine.startTimer(engine.deadlineIn(RETRY_NANOS), () -> {
                retryDue = false;
                wake();
            });
        }
    }

    /** For a life that is ENDING. It is over afterwards, even if the driver's strand has been killed. */
    final void finish() {
        try {
            try {
                start();
                if (unreported != null) {
                    report(this, unreported);
                }
            } finally {
                runCloseHook();
            }
        } finally {
            closed();
            state = failure == null ? AgentState.CLOSED : AgentState.FAILED;
            ended.open();
        }
    }

    private void runCloseHook() {
        try {
            agent.onClose();
        } catch (Throwable thrown) {
            failInHook(thrown);
        }
    }

    private void failInHook(Throwable thrown) {
        rethrowKill(thrown);
        failQuietly(thrown);
        report(this, thrown);
    }

    /** A kill is aimed at the driver's strand, and is no fault of the agent's. */
    final void rethrowKill(Throwable thrown) {
        if (thrown instanceof KilledError killed && Task.current().isKilled()) {
            end();
            throw killed;
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // by the driver alone
    final void report(Life source, Throwable error) {
        errorCount++;
        handle(source, error);
    }

    /** For the driver, with a cause that is reported in some other way. */
    final void failQuietly(Throwable cause) {
        synchronized (this) {
            if (failure == null) {
                failure = cause;
            }
        }
        end();
    }

    @Override
    public final void end() {
        beginEnding(null);
    }

    @Override
    public final void fail(Throwable cause) {
        beginEnding(Objects.requireNonNull(cause, "cause"));
    }

    private void beginEnding(@Nullable Throwable cause) {
        synchronized (this) {
            if (!isLive()) {
                return;
            }
            if (cause != null && failure == null) {
                failure = cause;
                unreported = cause;
            }
            state = AgentState.ENDING;
        }
        alertDriver();
    }

    /** Whether nobody has ended it yet. */
    final boolean isLive() {
        AgentState seen = state;
        return seen == AgentState.RUNNING || seen == AgentState.NEW;
    }

    final boolean isOver() {
        return ended.isReady();
    }

    @Override
    public final AgentState state() {
        return state;
    }

    @Override
    public final Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public final long errorCount() {
        return errorCount;
    }

    @Override
    public final boolean awaitEnd(Duration timeout) throws InterruptedException {
        return ended.await(Task.current().deadlineIn(TimeUnit.NANOSECONDS.convert(timeout)));
    }

    @Override
    public final String toString() {
        return "agent " + Log.quote(role);
    }
}
