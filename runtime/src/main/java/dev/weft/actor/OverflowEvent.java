package dev.weft.actor;

import dev.weft.fiber.internal.WeftEvent;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

@Name("weft.Overflow")
@Label("Overflow")
@Description("A message finds a mailbox full. At most ten a second for each name")
@StackTrace(true)
final class OverflowEvent extends WeftEvent {
    private static final long PAUSE_NANOS = 100_000_000;

    String actor = "";
    String policy = "";
    int capacity;

    static void emit(LocalRef<?> full) {
        OverflowEvent event = new OverflowEvent();
        if (event.isEnabled() && full.tally().tryBeginPause(full.system.engine.nanoTime(), PAUSE_NANOS)) {
            event.actor = full.path();
            event.policy = full.mailbox.policy().name();
            event.capacity = full.mailbox.capacity();
            event.commit();
        }
    }
}
