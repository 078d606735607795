package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Task;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Whatever takes steps: a strand, whose id is its task's; the clock, which is 0; or an agenda, which counts down. */
abstract sealed class Player permits Player.OfTask, Agenda, Clock {
    final int id;

    boolean ready;
    int readySince;

    // How often it has come to each kind of decision. A replay knows a decision by these.
    int turns;
    int deeds;
    int delays;

    /** For the search by priorities. 0 until that has seen it. */
    long priority;

    /** The player whose lock it would run into, until that has had another turn. */
    @Nullable
    Player barredBy;

    @Nullable
    RandomGenerator random;

    Player(int id) {
        this.id = id;
    }

    abstract String name();

    /** A fiber or a thread. */
    static final class OfTask extends Player {
        final Task task;

        /** Where its thread waits, if it has stopped without suspending. */
        @Nullable
        Seat seat;

        OfTask(Task task) {
            super((int) task.id());
            this.task = task;
        }

        @Override
        String name() {
            return task.name();
        }
    }
}
