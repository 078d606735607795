package dev.weft.actor;

import dev.weft.fiber.internal.WeftEvent;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.jspecify.annotations.Nullable;

@Name("weft.Crash")
@Label("Crash")
@Description("An actor ends with an exception")
final class CrashEvent extends WeftEvent {
    String actor = "";

    @Nullable
    Class<?> failureClass;

    @Nullable
    Class<?> messageClass;

    int mailboxDepth;

    static void emit(Incarnation<?> crashed, Throwable cause) {
        CrashEvent event = new CrashEvent();
        if (event.isEnabled()) {
            event.actor = crashed.name();
            event.failureClass = cause.getClass();
            event.messageClass = crashed.messageInHand();
            event.mailboxDepth = crashed.ref.mailbox.depth();
            event.commit();
        }
    }
}
