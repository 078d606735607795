package dev.weft.testkit.net;

import dev.weft.actor.ActorSystem;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.transport.Transport;
import dev.weft.testkit.sim.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The ports and the connections of one run. */
public final class Fabric implements Transport.Factory {
    private static final int FIRST_FREE_PORT = 49_152;

    final Run run;
    final Map<NodeAddress, Port> bound = new HashMap<>();
    final List<End> ends = new ArrayList<>();

    private final List<Port> ports = new ArrayList<>();
    private final List<ActorSystem> unplugged = new ArrayList<>();

    /** For each machine on one side of the partition, its systems. */
    private List<List<ActorSystem>> side = List.of();

    private long mostDelay;

    public Fabric(Run run) {
        this.run = run;
    }

    static NodeAddress canonical(String host, int port) {
        return new NodeAddress(host.equals("localhost") ? "127.0.0.1" : host, port);
    }

    @Override
    public Transport create(ActorSystem system, String host, int port) {
        if (unplugged.contains(system)) {
            throw new IllegalStateException("The machine of " + system + " has crashed");
        }
        Port made = new Port(this, system, canonical(host, port != 0 ? port : FIRST_FREE_PORT + ports.size()));
        ports.add(made);
        return made;
    }

    public void delay(long nanos) {
        mostDelay = nanos;
    }

    long nextDelay() {
        return run.hazards.delay(mostDelay, "its write");
    }

    public void cut() {
        List.copyOf(ends).forEach(End::reset);
    }

    public void partition(List<List<ActorSystem>> machines) {
        side = machines;
        List.copyOf(ends).forEach(End::pump);
    }

    boolean separates(Port one, Port other) {
        return isOnSide(one) != isOnSide(other);
    }

    private boolean isOnSide(Port port) {
        return side.stream().anyMatch(machine -> machine.contains(port.system));
    }

    /** Its nodes fall silent at once. */
    public void unplug(ActorSystem system) {
        unplugged.add(system);
        ports.stream().filter(port -> port.system == system).forEach(Port::unplug);
    }
}
