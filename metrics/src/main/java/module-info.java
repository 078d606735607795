import org.jspecify.annotations.NullMarked;

/** Micrometer meters, and logging and tracing context that follows messages. */
@NullMarked
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Micrometer has no descriptors
module dev.weft.metrics {
    requires static org.jspecify;
    requires transitive dev.weft.runtime;
    requires transitive micrometer.core;
    requires micrometer.observation;
    requires static context.propagation;
    requires static micrometer.tracing;
    requires static org.slf4j;

    exports dev.weft.metrics;
}
