package dev.weft.cluster.chaos;

import java.util.concurrent.Future;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;

/** A ZooKeeper server's JVM. Its argument is the file of its settings. */
final class ServerMain {
    private ServerMain() {}

    public static void main(String[] args) {
        Future<?> unused = Child.followParent();
        QuorumPeerMain.main(args);
    }
}
