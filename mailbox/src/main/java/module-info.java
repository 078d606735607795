import org.jspecify.annotations.NullMarked;

/** Mailboxes, channels and the sequence ring buffer. */
@NullMarked
module dev.weft.mailbox {
    requires static org.jspecify;
    requires transitive dev.weft.scheduler;

    exports dev.weft.channel;
    exports dev.weft.mailbox;
    exports dev.weft.ring;
    exports dev.weft.channel.internal to
            dev.weft.runtime;
    exports dev.weft.mailbox.internal to
            dev.weft.runtime,
            dev.weft.remoting;
}
