package dev.weft.actor;

import dev.weft.fiber.internal.Log;
import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** A system's MBean. */
final class Management implements ActorSystemMXBean {
    private final ActorSystem system;

    private Management(ActorSystem system) {
        this.system = system;
    }

    /** Gives what removes it again. */
    static Runnable register(ActorSystem system) {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        try {
            ObjectName name = new ObjectName("dev.weft:type=ActorSystem,name=" + ObjectName.quote(system.name()));
            server.registerMBean(new Management(system), name);
            return () -> {
                try {
                    server.unregisterMBean(name);
                } catch (JMException gone) {
                    Log.ACTORS.warn("The MBean of " + system + " could not be removed", gone);
                }
            };
        } catch (InstanceAlreadyExistsException taken) {
            throw new IllegalStateException(
                    "JMX already shows a " + system + ". Close that one first, or choose another name", taken);
        } catch (JMException refused) {
            throw new IllegalStateException("JMX refuses " + system, refused);
        }
    }

    @Override
    public Statistics.OfActors getTotal() {
        return system.statistics().total();
    }

    @Override
    public List<Statistics.OfActors> getNamed() {
        return system.statistics().named();
    }

    @Override
    public List<Statistics.OfScheduler> getSchedulers() {
        return system.statistics().schedulers();
    }

    @Override
    public List<Statistics.OfIo> getIo() {
        return system.statistics().io();
    }

    @Override
    public List<Statistics.OfPeer> getPeers() {
        return system.statistics().peers();
    }

    @Override
    public List<Statistics.OfCluster> getClusters() {
        return system.statistics().clusters();
    }

    @Override
    public String dump() {
        return system.dump().toString();
    }

    @Override
    public String dumpMatching(String part) {
        return system.dump()
                .filter(actor -> actor.path().contains(part) || actor.type().contains(part))
                .toString();
    }

    @Override
    public String dumpAsMermaid() {
        return system.dump().toMermaid();
    }
}
