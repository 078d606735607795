package dev.weft.bench.work;

/** One contender's version of some {@link Work}, set up and ready to be measured. It lives until its JVM ends. */
public sealed interface Trial {
    /** Does {@link Work.Timed} work. */
    non-sealed interface Rounds extends Trial {
        /** Runs one round to its end and returns its checksum. */
        long round() throws Exception;
    }

    /** Rounds whose operations are timed one by one too. */
    interface Exchanges extends Rounds {
        /** Returns the nanoseconds that each operation of the latest round took. */
        long[] latencies();
    }

    /** Does {@link Work.Idle} work. Whatever only the benchmark needs is allocated before {@link #gather}. */
    non-sealed interface Crowd extends Trial {
        /** Spawns the actors, and returns once all have started. */
        void gather() throws Exception;

        /** Sends each actor its number, and returns the sum of what they received. */
        long dismiss() throws Exception;
    }

    /** Does {@link Work.Fairness} work. */
    non-sealed interface Delays extends Trial {
        /** Returns the nanoseconds from a plain thread's send to the receive. */
        long messageDelay() throws Exception;

        /** Returns the nanoseconds by which an actor oversleeps. */
        long timerDelay() throws Exception;

        /** Returns for each busy pair a count that grows while it plays. */
        long[] progress();
    }
}
