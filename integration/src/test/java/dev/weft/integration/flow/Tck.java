package dev.weft.integration.flow;

import org.reactivestreams.tck.TestEnvironment;

/** The settings of the Reactive Streams TCK. */
final class Tck {
    private Tck() {}

    /** Patient for a signal that must come, and brief in making sure of one that must not. In milliseconds. */
    static TestEnvironment environment() {
        return new TestEnvironment(20_000, 20, 5);
    }
}
