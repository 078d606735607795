package dev.weft.testkit.sim;

import dev.weft.testkit.sim.Choice.Kind;
import dev.weft.testkit.sim.Choice.Place;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts each decision of a run to its search, and keeps the answers that are not the usual. */
final class Choices {
    static final int DELAY_PARTS = 8;

    final List<Choice> made = new ArrayList<>();

    /** How many times there were several to pick from. */
    int picks;

    private final Trace trace;
    private Search search;

    Choices(Search search, Trace trace) {
        this.search = search;
        this.trace = trace;
    }

    /** From now on all goes the usual way. */
    void calm() {
        search = new Script(List.of());
    }

    Player pick(Player last, List<Player> options, Player usual) {
        Place place = new Place(Kind.SWITCH, last.id, last.turns);
        Player chosen = search.pick(place, last, options, usual);
        picks++;
        if (chosen != usual) {
            made.add(new Choice(place, chosen.id));
            trace.onSwitch(chosen, usual);
        }
        return chosen;
    }

    int fuse(int step) {
        return search.fuse(step);
    }

    @Nullable
    Hazard strike(Place place, List<Hazard> candidates, int step) {
        for (Hazard hazard : candidates) {
            if (search.strikes(place, hazard, step)) {
                made.add(new Choice(place, hazard.number()));
                return hazard;
            }
        }
        return null;
    }

    long delay(Player by, long most) {
        Place place = new Place(Kind.DELAY, by.id, ++by.delays);
        int parts = search.delay(place);
        if (parts > 0) {
            made.add(new Choice(place, parts));
        }
        return most / DELAY_PARTS * parts;
    }
}
