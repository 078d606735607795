package dev.weft.testkit;

import dev.weft.testkit.net.Fabric;
import dev.weft.testkit.sim.Run;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The simulated network, which every {@code Node} that starts in the run uses, with the real protocol and serializers. Its
 * methods act at once; to have the seed choose the moment, call them in {@link Faults#sometime}. Only the strands
 * of its run may use it.
 */
public final class Network {
    private final Run run;
    private final Fabric fabric;

    private Network(Run run) {
        this.run = run;
        fabric = new Fabric(run);
    }

    static Network of(Run run) {
        try {
            return new Network(run);
        } catch (NoClassDefFoundError absent) {
            throw new IllegalStateException("A simulated network needs weft-remoting. Add that dependency", absent);
        }
    }

    Object transports() {
        return fabric;
    }

    /**
     * Starts a machine: a new system, in which the boot code starts a node and its actors. That code runs in the
     * caller, which gets what it throws.
     */
    public Machine machine(String name, Machine.Boot boot) throws Exception {
        Machine machine =
                new Machine(run, fabric, Objects.requireNonNull(name, "name"), Objects.requireNonNull(boot, "boot"));
        machine.restart();
        return machine;
    }

    /**
     * From now on each write may take up to so long. The bytes of one connection keep their order.
     *
     * @throws IllegalArgumentException if that is negative, or above a year
     */
    public void delay(Duration most) {
        fabric.delay(Faults.nanosOf(most));
    }

    /** Resets every connection. What is under way is lost. */
    public void cut() {
        run.tell("cuts every connection");
        fabric.cut();
    }

    /** Holds back all traffic between these machines and everything else, in place of any earlier partition. */
    public void partition(Machine... side) {
        run.tell("parts the network at " + Arrays.toString(side));
        fabric.partition(Arrays.stream(side).map(machine -> machine.systems).toList());
    }

    /** Ends the partition. What was held back arrives, on the connections that nobody has given up. */
    public void heal() {
        run.tell("heals the network");
        fabric.partition(List.of());
    }
}
