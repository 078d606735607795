import org.jspecify.annotations.NullMarked;

/** The actor system: actors, refs, links, watches, ask, names and dead letters; and sockets. */
@NullMarked
module dev.weft.runtime {
    requires static org.jspecify;
    requires java.management;
    requires jdk.jfr;
    requires transitive dev.weft.mailbox;

    exports dev.weft.actor;
    exports dev.weft.actor.internal to
            dev.weft.supervision,
            dev.weft.remoting,
            dev.weft.cluster,
            dev.weft.testkit,
            dev.weft.metrics;
    exports dev.weft.io;
}
