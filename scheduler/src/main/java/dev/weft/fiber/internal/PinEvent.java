package dev.weft.fiber.internal;

import dev.weft.fiber.internal.Weaving.PinCause;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

@Name("weft.Pin")
@Label("Pin")
@Description("A fiber has to wait where it cannot suspend")
@StackTrace(true)
final class PinEvent extends WeftEvent {
    String fiber = "";
    String place = "";
    String remedy = "";

    /** At the beginning of the wait, since one that never ends matters most. */
    static void emit(Task fiber, PinCause cause) {
        PinEvent event = new PinEvent();
        if (event.isEnabled()) {
            event.fiber = fiber.name();
            event.place = cause.place();
            event.remedy = cause.remedy();
            event.commit();
        }
    }
}
