package dev.weft.actor.internal;

/** Hears how long a random share of a system's messages took. It is called by their receivers, so it must be quick. */
public interface Sampler {
    /** Every {@code ActorSystem} is one. */
    interface Host {
        /** With several samplers, each hears of as many messages as the keenest has asked for. */
        void addSampler(Sampler sampler, int oneIn);

        void removeSampler(Sampler sampler);
    }

    /**
     * A message has been handled.
     *
     * @param name as in the statistics, or empty for an actor that has none there
     * @param waitedNanos from its send, or its arrival from another node, to its receive
     * @param handledNanos from there to the next receive, waits included
     */
    void onSample(String name, long waitedNanos, long handledNanos);
}
