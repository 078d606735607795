package dev.weft.actor;

import dev.weft.mailbox.MailboxConfig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link ActorSnapshot}. */
record Snapshot(
        ActorRef<?> ref,
        String path,
        List<String> registered,
        @Nullable ActorRef<?> supervisor,
        String type,
        State state,
        int mailboxDepth,
        @Nullable MailboxConfig mailbox,
        long messages,
        long restarts,
        @Nullable Throwable lastFailure,
        @Nullable Class<?> handling,
        @Nullable String waitsFor,
        @Nullable ActorRef<?> awaited,
        @Nullable String pin,
        List<StackTraceElement> stack)
        implements ActorSnapshot {}
