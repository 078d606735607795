package dev.weft.bench;

/** A number that a launch can report. */
enum Figure {
    /** The result in the workload's unit. */
    SCORE,
    /** Bytes allocated for each operation, by all threads. */
    ALLOCATED,
    MESSAGE_P50,
    MESSAGE_P99,
    TIMER_P50,
    TIMER_P99
}
