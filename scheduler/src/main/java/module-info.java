import org.jspecify.annotations.NullMarked;

/** Fibers, strands, timers and the ForkJoin scheduler. */
@NullMarked
module dev.weft.scheduler {
    requires static org.jspecify;
    requires jdk.jfr;

    exports dev.weft.agent;
    exports dev.weft.agent.internal to
            dev.weft.mailbox;
    exports dev.weft.fiber;
    exports dev.weft.fiber.spi;
    exports dev.weft.fiber.internal to
            dev.weft.mailbox,
            dev.weft.runtime,
            dev.weft.supervision,
            dev.weft.remoting,
            dev.weft.cluster,
            dev.weft.testkit,
            dev.weft.metrics;
}
