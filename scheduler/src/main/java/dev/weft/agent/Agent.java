package dev.weft.agent;

import dev.weft.fiber.Suspendable;

/**
 * A duty cycle: a step of work that its driver calls over and over. An {@link AgentRunner} drives it on a thread of its
 * own, an {@link AgentInvoker} on the caller's, and a {@link CompositeAgent} beside others. The hooks and the steps run
 * one at a time, and each sees what those before it did. Each hook runs exactly once, however early the agent is ended.
 */
@FunctionalInterface
public interface Agent {
    /**
     * Does some of the work that is there, and does not wait for more. What it throws goes to the driver's error handler,
     * and it is called again; but an {@link InterruptedException} also makes the driver fail.
     *
     * @return how much it did; after 0 its driver may pause, under a parking strategy until {@link AgentControl#wake()}
     */
    @Suspendable
    int doWork() throws Exception;

    /** Names it in errors, and names its thread. */
    default String roleName() {
        Class<?> type = getClass();
        return type.isHidden() || type.isAnonymousClass() ? "agent" : type.getSimpleName();
    }

    /** Runs first. If it throws, the agent has failed and does no work. */
    @Suspendable
    default void onStart(AgentControl control) throws Exception {}

    /** Runs last, even if {@link #onStart} threw. */
    @Suspendable
    default void onClose() throws Exception {}
}
