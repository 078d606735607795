package dev.weft.testkit.sim;

import dev.weft.testkit.sim.Choice.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Repeats given choices where they can be made, and otherwise does the usual. */
final class Script implements Search {
    private final Map<Place, Integer> values = new HashMap<>();

    Script(List<Choice> choices) {
        choices.forEach(choice -> values.put(choice.place(), choice.value()));
    }

    @Override
    public Player pick(Place place, Player last, List<Player> options, Player usual) {
        Integer id = values.get(place);
        return id == null
                ? usual
                : options.stream().filter(player -> player.id == id).findAny().orElse(usual);
    }

    @Override
    public int fuse(int step) {
        return step;
    }

    @Override
    public boolean strikes(Place place, Hazard hazard, int step) {
        return values.getOrDefault(place, -1) == hazard.number();
    }

    @Override
    public int delay(Place place) {
        return Math.max(0, Math.min(Choices.DELAY_PARTS, values.getOrDefault(place, 0)));
    }
}
