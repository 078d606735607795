package dev.weft.actor;

import dev.weft.fiber.internal.WeftEvent;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

@Name("weft.Restart")
@Label("Restart")
@Description("A supervisor starts a child again")
final class RestartEvent extends WeftEvent {
    String actor = "";
    long restarts;

    static void emit(String path, long restarts) {
        RestartEvent event = new RestartEvent();
        if (event.isEnabled()) {
            event.actor = path;
            event.restarts = restarts;
            event.commit();
        }
    }
}
