package dev.weft.fiber.internal;

import java.util.stream.Collectors;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("weft.StuckCarrier")
@Label("Stuck Carrier")
@Description("A fiber keeps its carrier without waiting in Weft")
final class StuckCarrierEvent extends WeftEvent {
    String fiber = "";
    String carrier = "";

    @Timespan(Timespan.MILLISECONDS)
    long heldFor;

    /** As text, since the event's own stack would be the watchdog's. */
    String frames = "";

    static void emit(Task fiber, Carrier carrier, StackTraceElement[] stack, long millis) {
        StuckCarrierEvent event = new StuckCarrierEvent();
        if (event.isEnabled()) {
            event.fiber = fiber.name();
            event.carrier = carrier.getName();
            event.heldFor = millis;
            event.frames = Stacks.ofStrand(stack).stream().map(Object::toString).collect(Collectors.joining("\n"));
            event.commit();
        }
    }
}
