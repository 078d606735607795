package dev.weft.soak;

import java.util.SplittableRandom;

/** One kind of load. It has a thread of its own, which plays round after round. */
interface Activity {
    /** Does a little work, waits until all of it is accounted for, and throws if a guarantee was broken. */
    void playRound(SplittableRandom random) throws Exception;

    /** Releases what outlives a round and does not end with the site. */
    default void close() throws Exception {}
}
