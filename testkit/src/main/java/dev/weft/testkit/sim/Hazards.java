package dev.weft.testkit.sim;

import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.Inspector.Resident;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.testkit.sim.Choice.Kind;
import dev.weft.testkit.sim.Choice.Place;
import dev.weft.testkit.sim.Hazard.Crash;
import dev.weft.testkit.sim.Hazard.Intrusion;
import dev.weft.testkit.sim.Player.OfTask;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The faults that a run has announced, and that have yet to strike. */
public final class Hazards {
    private final Run run;
    private final List<Hazard> crashes = new ArrayList<>();
    private final List<Hazard> intrusions = new ArrayList<>();
    private final List<Task> intruders = new ArrayList<>();
    private int announced;
    private long lateness;

    Hazards(Run run) {
        this.run = run;
    }

    public void crash(@Nullable ActorRef<?> victim, boolean inStart) {
        crashes.add(new Crash(announced++, run.choices.fuse(run.director.steps), victim, inStart));
    }

    public void intrude(String name, Code action) {
        intrusions.add(new Intrusion(announced++, run.choices.fuse(run.director.steps), name, action));
    }

    public void delayTimers(long nanos) {
        lateness = nanos;
    }

    public void clear() {
        crashes.clear();
        intrusions.clear();
        lateness = 0;
    }

    /** Also ends the actions that are under way. */
    public void end() {
        clear();
        intruders.forEach(Task::kill);
    }

    /** A time up to the given one, which is usually none. */
    public long delay(long most, String ofWhat) {
        long nanos = most == 0 ? 0 : run.choices.delay(run.director.current, most);
        if (nanos > 0) {
            run.trace.onFault(ofWhat + " will be " + Trace.time(nanos) + " late");
        }
        return nanos;
    }

    long delayOfTimer() {
        return delay(lateness, "its timer");
    }

    /** The strand of an intrusion that strikes now, if any. */
    @Nullable
    Player betweenSteps(Player last) {
        if (intrusions.isEmpty()
                || !(run.choices.strike(new Place(Kind.INTRUSION, last.id, last.turns), intrusions, run.director.steps)
                        instanceof Intrusion struck)) {
            return null;
        }
        intrusions.remove(struck);
        Player player = run.start(struck.name(), () -> intrude(struck));
        intruders.add(((OfTask) player).task);
        return player;
    }

    private void intrude(Intrusion struck) {
        run.trace.onFault("strikes");
        try {
            struck.action().run();
        } catch (Throwable thrown) {
            if (!Task.current().isKilled()) {
                run.fail("The fault " + Log.quote(struck.name()) + " threw", thrown);
            }
        }
    }

    boolean crashesAt(Deed deed, Player player, Resident actor) {
        if (crashes.isEmpty()) {
            return false;
        }
        List<Hazard> candidates = crashes.stream()
                .filter(hazard -> hazard instanceof Crash crash
                        && crash.inStart() == (deed == Deed.START)
                        && (crash.victim() == null
                                ? actor.isUsers()
                                : actor.ref().equals(crash.victim())))
                .toList();
        return crashes.remove(
                run.choices.strike(new Place(Kind.CRASH, player.id, player.deeds), candidates, run.director.steps));
    }
}
