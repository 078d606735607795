package dev.weft.examples.cluster;

import dev.weft.actor.ActorSystem;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.ClusterBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;

/** A node that hosts its share of the accounts, and perhaps the clerk. */
final class Branch {
    static final String ROLE = "branch";

    /** As short as four JVMs that start on a busy machine can keep. Use the default in production. */
    static final Duration LEASE = Duration.ofSeconds(6);

    private Branch() {}

    /** Every node joins with the same kinds, whether it hosts them or only sends to them. */
    static ClusterBuilder bank(ActorSystem system, String zooKeeper, Path folder) {
        return Cluster.builder(system, "bank", zooKeeper)
                .leaseTimeout(LEASE)
                .entities(Account.spec(folder))
                .singleton(Clerk.spec(folder));
    }

    /** Takes its name, ZooKeeper's connect string and the store's folder. When its input ends, it hands its work over. */
    public static void main(String[] args) throws IOException, InterruptedException {
        try (ActorSystem system = ActorSystem.create(args[0]);
                Cluster cluster =
                        bank(system, args[1], Path.of(args[2])).roles(ROLE).join()) {
            System.out.println("joined as " + cluster.self().address());
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
