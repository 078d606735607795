package dev.weft.testkit.sim;

import dev.weft.testkit.sim.Choice.Place;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Decides by a seed. An odd one picks uniformly among the players that are ready, which mixes well but seldom holds one
 * back for long. An even one is PCT (Burckhardt and others, 2010): players get random priorities, the highest runs, and
 * at up to three random picks the one that is running drops below all others.
 */
final class Seeded implements Search {
    /** The length of the usual run, over which the changes of priority and the faults are spread. */
    record Horizon(int steps, int picks) {}

    private final SplittableRandom random;
    private final Horizon horizon;
    private final boolean uniform;
    private final int[] drops;
    private int picks;

    Seeded(long seed, Horizon horizon) {
        this.horizon = horizon;
        random = new SplittableRandom(seed);
        uniform = (seed & 1) != 0;
        drops = new int[uniform ? 0 : random.nextInt(4)];
        for (int i = 0; i < drops.length; i++) {
            drops[i] = random.nextInt(beyond(horizon.picks));
        }
    }

    /** Other orders, and faults, make runs longer than the usual. */
    private static int beyond(int length) {
        return length + length / 4 + 2;
    }

    @Override
    public Player pick(Place place, Player last, List<Player> options, Player usual) {
        if (uniform) {
            return options.get(random.nextInt(options.size()));
        }
        for (int drop : drops) {
            last.priority = drop == picks ? -1 - picks : last.priority;
        }
        picks++;
        Player highest = usual;
        for (Player player : options) {
            player.priority = player.priority != 0 ? player.priority : 1L + random.nextInt(Integer.MAX_VALUE);
        }
        for (Player player : options) {
            highest = player.priority > highest.priority ? player : highest;
        }
        return highest;
    }

    @Override
    public int fuse(int step) {
        return step + random.nextInt(beyond(Math.max(10, horizon.steps - step)));
    }

    @Override
    public boolean strikes(Place place, Hazard hazard, int step) {
        return step >= hazard.fuse();
    }

    @Override
    public int delay(Place place) {
        return random.nextBoolean() ? 0 : 1 + random.nextInt(Choices.DELAY_PARTS);
    }
}
