package dev.weft.actor.internal.report;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.internal.Mermaids;
import dev.weft.actor.internal.report.Outline.Group;
import dev.weft.actor.internal.report.Outline.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a dump as a Mermaid flowchart. A solid arrow is supervision, and a dotted one a wait. */
public final class Picture {
    private final StringBuilder text = new StringBuilder("flowchart LR\n");
    private final List<Group> drawn = new ArrayList<>();

    private Picture() {}

    public static String of(Level outline) {
        Picture picture = new Picture();
        picture.draw(outline, null);
        picture.drawWaits();
        picture.line("classDef trouble stroke:#c00,stroke-width:3px");
        return picture.text.toString();
    }

    private void draw(Level level, @Nullable String above) {
        for (Group group : level.groups()) {
            String id = "a" + drawn.size();
            drawn.add(group);
            boolean troubled = group.deadlocked() || Words.isUnwell(group.first());
            node(
                    id,
                    above,
                    troubled,
                    Words.title(group),
                    group.first().type(),
                    Words.state(group),
                    Words.figures(group));
            draw(group.below(), id);
        }
        if (level.omitted() > 0) {
            node("more_" + above, above, false, "and " + Words.number(level.omitted()) + " more");
        }
    }

    private void node(String id, @Nullable String above, boolean troubled, String... lines) {
        String label = Stream.of(lines).map(Mermaids::escape).collect(Collectors.joining("<br>"));
        line(id + "[\"" + label + "\"]" + (troubled ? ":::trouble" : ""));
        if (above != null) {
            line(above + " --> " + id);
        }
    }

    private void drawWaits() {
        Map<ActorRef<?>, Integer> places = new HashMap<>();
        drawn.stream()
                .flatMap(group -> group.members().stream())
                .filter(member -> member.awaited() != null)
                .forEach(member -> places.put(member.awaited(), -1));
        for (int i = 0; i < drawn.size() && !places.isEmpty(); i++) {
            for (ActorSnapshot member : drawn.get(i).members()) {
                places.replace(member.ref(), i);
            }
        }
        Set<String> arrows = new LinkedHashSet<>();
        for (int i = 0; i < drawn.size(); i++) {
            for (ActorSnapshot member : drawn.get(i).members()) {
                int to = places.getOrDefault(member.awaited(), -1);
                if (to >= 0) {
                    arrows.add("a" + i + (drawn.get(i).deadlocked() ? " -. deadlock .-> a" : " -. waits .-> a") + to);
                }
            }
        }
        arrows.forEach(this::line);
    }

    private void line(String line) {
        text.append("    ").append(line).append('\n');
    }
}
