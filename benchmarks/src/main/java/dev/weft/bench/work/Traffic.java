package dev.weft.bench.work;

import dev.weft.actor.ActorRef;

/** What Weft's receivers of {@link Work.Remote} work take. */
public sealed interface Traffic permits Sample, Traffic.Hello {
    /** Tells a receiver whom to answer, and the number of its first sample. */
    record Hello(ActorRef<Sample> near, int first) implements Traffic {}
}
