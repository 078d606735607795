package dev.weft.supervision.otp;

import dev.weft.actor.ExitReason;
import dev.weft.supervision.SupervisionEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes a tree's events in the words of a trace, and knows from them who is alive. */
final class Recorder {
    /** @param events how many there have been in all */
    record View(int events, Set<String> alive) {}

    private final List<String> group = new ArrayList<>();
    private final Set<String> alive = new HashSet<>();
    private final Set<String> quitting = new HashSet<>();
    private String outcome = "alive";
    private int events;

    synchronized void on(SupervisionEvent event) {
        String name = event.path().substring(event.path().lastIndexOf('/') + 1);
        if (name.equals(Specs.GATE)) {
            return;
        }
        if (event instanceof SupervisionEvent.Started) {
            alive.add(name);
            write(name, "+" + name);
        } else if (event instanceof SupervisionEvent.StartFailed) {
            write(name, "!" + name);
        } else if (event instanceof SupervisionEvent.Ended ended) {
            alive.remove(name);
            String reason = word(ended.reason(), quitting.remove(name));
            write(name, "-" + name + ":" + reason);
            if (name.equals(Scenario.ROOT)) {
                outcome = "dead:" + reason;
            }
        }
    }

    private void write(String name, String word) {
        events++;
        if (!name.equals(Scenario.ROOT)) {
            group.add(word);
        }
    }

    private static String word(ExitReason reason, boolean quit) {
        if (reason instanceof ExitReason.Failed failed) {
            return failed.cause().getMessage();
        } else if (reason instanceof ExitReason.Shutdown && quit) {
            return "quit";
        }
        return reason.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** OTP's {@code {shutdown, _}} and {@code shutdown} are one reason here, told apart by who asked. */
    synchronized void expectQuit(String name) {
        quitting.add(name);
    }

    synchronized View view() {
        return new View(events, Set.copyOf(alive));
    }

    /** What has happened since the last call. */
    synchronized List<String> takeGroup() {
        List<String> taken = new ArrayList<>(group);
        group.clear();
        return taken;
    }

    synchronized String outcome() {
        return outcome;
    }
}
