package dev.weft.testkit.sim;

import dev.weft.actor.internal.Mermaids;
import java.util.ArrayList;
import java.util.List;

/** Draws a trace as a sequence diagram. */
final class Mermaid {
    private final List<String> parties = new ArrayList<>();
    private final StringBuilder body = new StringBuilder();
    private long time;

    private Mermaid() {}

    static String of(List<Event> events) {
        Mermaid diagram = new Mermaid();
        events.forEach(diagram::draw);
        StringBuilder text = new StringBuilder("sequenceDiagram\n");
        for (int i = 0; i < diagram.parties.size(); i++) {
            text.append("    participant P" + i + " as " + Mermaids.escape(diagram.parties.get(i)) + "\n");
        }
        return text.append(diagram.body).toString();
    }

    private void draw(Event event) {
        if (event.kind() == Event.Kind.DETAIL || event.kind() == Event.Kind.SWITCH) {
            return;
        }
        String who = party(event.who());
        if (event.time() != time) {
            time = event.time();
            line("Note over " + who, "at " + Trace.time(time));
        }
        if (event.to() == null) {
            line("Note over " + who, (event.kind() == Event.Kind.FAULT ? "FAULT " : "") + event.text());
            return;
        }
        String arrow = switch (event.kind()) {
            case ASK -> "->>";
            case REPLY -> "-->>";
            case SIGNAL -> "-x";
            default -> "-)";
        };
        line(who + arrow + party(event.to()), event.text());
    }

    private void line(String start, String text) {
        body.append("    " + start + ": " + Mermaids.escape(text) + "\n");
    }

    private String party(String name) {
        if (!parties.contains(name)) {
            parties.add(name);
        }
        return "P" + parties.indexOf(name);
    }
}
