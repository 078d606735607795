package dev.weft.testkit;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.Inspector.Address;
import dev.weft.actor.internal.Inspector.Resident;
import dev.weft.actor.internal.TreeHost;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Task;
import dev.weft.testkit.net.Fabric;
import dev.weft.testkit.sim.Run;
import java.util.ArrayList;
import java.util.List;

/**
 * Stands for a JVM on the simulated {@link Network}. Each of its lives is a new system. Only the strands of its run may
 * use it.
 */
public final class Machine {
    /** What the JVM's {@code main} would do. To be found again after a restart, its node needs a fixed port. */
    @FunctionalInterface
    public interface Boot {
        /** It may wait. */
        @Suspendable
        void start(ActorSystem system) throws Exception;
    }

    final List<ActorSystem> systems = new ArrayList<>();

    private final Run run;
    private final Fabric fabric;
    private final String name;
    private final Boot boot;
    private boolean up;

    Machine(Run run, Fabric fabric, String name, Boot boot) {
        this.run = run;
        this.fabric = fabric;
        this.name = name;
        this.boot = boot;
    }

    /** That of its latest life. */
    public ActorSystem system() {
        return systems.get(systems.size() - 1);
    }

    /**
     * Kills its actors and resets its connections, with no farewell to its peers. Its plain fibers run on. Does nothing
     * if it is down.
     */
    public void crash() {
        if (!up) {
            return;
        }
        up = false;
        run.tell("crashes the machine " + name);
        fabric.unplug(system());
        ((TreeHost) system()).beginClose();
        for (Task task : run.engine().tasks()) {
            if (task instanceof Resident actor && ((Address) actor.ref()).system() == system()) {
                task.kill();
            }
        }
    }

    /** Crashes it if it is up, and runs its boot code again in the caller, which gets what that throws. */
    public void restart() throws Exception {
        crash();
        run.tell("boots the machine " + name);
        ActorSystem life = ActorSystem.create(name);
        systems.add(life);
        up = true;
        try {
            boot.start(life);
        } catch (Exception failed) {
            if (up && life == system()) {
                throw failed; // otherwise another crash has cut the boot short
            }
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
