package dev.weft.agent;

import dev.weft.fiber.Suspendable;

/** Is told, on the strand that drives an agent, of whatever that agent throws. */
@FunctionalInterface
public interface AgentErrorHandler {
    /**
     * Returning lets the agent go on. Throwing is logged, and ends the driver as {@link AgentState#FAILED}.
     *
     * @param agent the one that threw, which in a composite is the member
     */
    @Suspendable
    void onError(Agent agent, Throwable error) throws Exception;
}
