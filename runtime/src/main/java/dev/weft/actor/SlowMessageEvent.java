package dev.weft.actor;

import dev.weft.fiber.internal.WeftEvent;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Threshold;
import org.jspecify.annotations.Nullable;

@Name("weft.SlowMessage")
@Label("Slow Message")
@Description("From a receive to the next, waits included")
@Threshold("100 ms")
final class SlowMessageEvent extends WeftEvent {
    private static final SlowMessageEvent PROBE = new SlowMessageEvent();

    String actor = "";

    @Nullable
    Class<?> messageClass;

    int mailboxDepth;

    static boolean isWanted() {
        return PROBE.isEnabled();
    }

    /** Commits the running event if the actor's message has been slow, and gives the one that begins now. */
    static SlowMessageEvent lap(@Nullable SlowMessageEvent running, Incarnation<?> actor) {
        Class<?> inHand = actor.messageInHand();
        if (running != null && inHand != null) {
            running.end();
            if (running.shouldCommit()) {
                running.actor = actor.name();
                running.messageClass = inHand;
                running.mailboxDepth = actor.ref.mailbox.depth();
                running.commit();
            }
        }
        SlowMessageEvent next = new SlowMessageEvent();
        next.begin();
        return next;
    }
}
