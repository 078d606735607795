package dev.weft.testkit.sim;

/** How many steps a run may have, and how much real time one of them may take. */
public record Limits(int steps, long stepNanos) {}
