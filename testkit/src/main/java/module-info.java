import org.jspecify.annotations.NullMarked;

/** Probes, a JUnit extension, and a simulation in which any race replays from a seed. */
@NullMarked
module dev.weft.testkit {
    requires static org.jspecify;
    requires static transitive org.junit.jupiter.api;
    requires static dev.weft.remoting;
    requires transitive dev.weft.runtime;
    requires java.management;

    exports dev.weft.testkit;

    opens dev.weft.testkit to
            org.junit.platform.commons;
}
