import org.jspecify.annotations.NullMarked;

/** Mailboxes and the sequence ring buffer. */
@NullMarked
module dev.weft.mailbox {
    requires static org.jspecify;
    requires transitive dev.weft.scheduler;

    exports dev.weft.channel;
    exports dev.weft.mailbox;
    exports dev.weft.ring;
    exports dev.weft.mailbox.internal to
            dev.weft.runtime;
}
