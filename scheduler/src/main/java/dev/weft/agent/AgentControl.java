package dev.weft.agent;

import java.time.Duration;
import java.util.Optional;

/**
 * The handle on one life of an agent, for the agent itself and for others. Safe to share between threads. Only
 * {@link #awaitEnd} waits.
 */
public sealed interface AgentControl permits Life {
    /**
     * Has {@link Agent#doWork} called again, and that call sees all that the caller did before. Whoever brings work must
     * call it if the idle strategy {@linkplain IdleStrategy.Wakeable needs waking}; otherwise it does nothing.
     */
    void wake();

    /** Ends the agent after its present step, and does not wait for that. */
    void end();

    /**
     * As {@link #end()}, but the cause goes to the error handler, and the agent ends as {@link AgentState#FAILED}. It
     * does nothing to an agent that is ending already.
     */
    void fail(Throwable cause);

    AgentState state();

    /** Why it is failing or has failed. */
    Optional<Throwable> failure();

    /** How many errors have gone to the error handler, those of a composite's members included. */
    long errorCount();

    /**
     * Waits until the close hook has returned.
     *
     * @return false if the timeout passed first
     */
    boolean awaitEnd(Duration timeout) throws InterruptedException;
}
