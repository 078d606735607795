package dev.weft.actor;

import java.util.List;

/**
 * A system as JMX shows it, after {@link ActorSystem.Builder#jmx()}. Its name is
 * {@code dev.weft:type=ActorSystem,name="shop"}, with the system's name quoted. Each call takes a new reading.
 * It is for proxies, and not for users to implement.
 */
public interface ActorSystemMXBean {
    /** {@link Statistics#total()}. */
    Statistics.OfActors getTotal();

    /** {@link Statistics#named()}. */
    List<Statistics.OfActors> getNamed();

    /** {@link Statistics#schedulers()}. */
    List<Statistics.OfScheduler> getSchedulers();

    /** {@link Statistics#io()}. */
    List<Statistics.OfIo> getIo();

    /** {@link Statistics#peers()}. */
    List<Statistics.OfPeer> getPeers();

    /** {@link Statistics#clusters()}. */
    List<Statistics.OfCluster> getClusters();

    /** The {@linkplain ActorSystem#dump() dump} as text. */
    String dump();

    /** The same, of the actors whose path or type holds this text. */
    String dumpMatching(String part);

    /** The dump as a Mermaid diagram. */
    String dumpAsMermaid();
}
