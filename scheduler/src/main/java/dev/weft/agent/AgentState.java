package dev.weft.agent;

/**
 * Where an agent is in its life.
 *
 * <pre>
 * from      to              by
 * NEW       RUNNING         its driver, after the start hook
 * NEW       ENDING          anyone, by end(), fail() or a close; its driver, if the start hook threw
 * RUNNING   ENDING          anyone, the same way; its driver, if the error handler threw
 * ENDING    CLOSED, FAILED  its driver, after the close hook
 * </pre>
 */
public enum AgentState {
    NEW,
    RUNNING,
    /** It begins no more work, and its close hook has yet to return. */
    ENDING,
    CLOSED,
    /** Closed, after a hook or the error handler threw, or after {@link AgentControl#fail}. */
    FAILED
}
