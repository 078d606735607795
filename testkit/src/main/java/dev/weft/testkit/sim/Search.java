package dev.weft.testkit.sim;

import dev.weft.testkit.sim.Choice.Place;
import java.util.List;

/** Makes the decisions of one run. */
sealed interface Search permits Script, Seeded {
    Player pick(Place place, Player last, List<Player> options, Player usual);

    /** The step from which a fault that is announced in this one may strike. */
    int fuse(int step);

    boolean strikes(Place place, Hazard hazard, int step);

    /** From 0 to {@link Choices#DELAY_PARTS}. */
    int delay(Place place);
}
