package dev.weft.agent;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lets the caller's own thread or fiber drive an agent, as a part of some other loop. Safe to share between threads,
 * but one at a time may {@link #invoke} it. It waits only where the agent or its error handler does.
 */
public final class AgentInvoker extends Life implements AutoCloseable {
    private final Errors errors;
    private final Runnable waker;

    /** Held during a step. Who ends the agent tries to take it afterwards; who releases it then looks at the state. */
    private final AtomicBoolean driving = new AtomicBoolean();

    private boolean interrupted;

    /** Errors are logged. */
    public AgentInvoker(Agent agent) {
        this(agent, new Errors(null), () -> {});
    }

    /** Errors go to the handler. */
    public AgentInvoker(Agent agent, AgentErrorHandler onError) {
        this(agent, onError, () -> {});
    }

    /** For a caller that waits to be woken after a step without work: {@link #wake()} calls the waker. */
    public AgentInvoker(Agent agent, AgentErrorHandler onError, Runnable waker) {
        this(agent, new Errors(Objects.requireNonNull(onError, "onError")), waker);
    }

    private AgentInvoker(Agent agent, Errors errors, Runnable waker) {
        super(agent);
        this.errors = errors;
        this.waker = Objects.requireNonNull(waker, "waker");
    }

    /**
     * Does one step of work. The first call runs the start hook before it, and a call that finds the agent ending runs
     * the close hook. Later calls do nothing. What the agent throws goes to the error handler, and not to the caller.
     *
     * @return how much was done
     * @throws IllegalStateException if another call is under way
     */
    public int invoke() {
        int work = 0;
        do {
            if (!driving.compareAndSet(false, true)) {
                if (isLive()) {
                    throw new IllegalStateException(this + " is being invoked already");
                }
                break;
            }
            try {
                work += step();
            } finally {
                if (interrupted) {
                    interrupted = false;
                    Thread.currentThread().interrupt();
                }
                driving.set(false);
            }
        } while (state() == AgentState.ENDING);
        return work;
    }

    /** Ends the agent, and runs its close hook. If a step is under way, its caller runs the hook after it instead. */
    @Override
    public void close() {
        end();
        invoke();
    }

    @Override
    public void wake() {
        waker.run();
    }

    /** The caller gets its interrupt back after the close hook. */
    @Override
    void onInterrupt(InterruptedException cause) {
        interrupted = true;
        fail(cause);
    }

    @Override
    void handle(Life source, Throwable error) {
        errors.handle(this, source, error);
    }

    @Override
    void closed() {
        errors.close();
    }
}
