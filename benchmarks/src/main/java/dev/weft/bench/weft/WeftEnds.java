package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.agent.IdleStrategy;
import dev.weft.bench.work.Ends;
import dev.weft.bench.work.Keys;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Sample;
import dev.weft.bench.work.Traffic;
import dev.weft.bench.work.Traffic.Hello;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.ClusterBuilder;
import dev.weft.cluster.EmbeddedZooKeeper;
import dev.weft.cluster.Entities;
import dev.weft.cluster.EntitySpec;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.NodeBuilder;
import dev.weft.remote.Tls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@link Work.Remote} on Weft. The same actors run as plain remote ones and as entities. */
public final class WeftEnds implements Ends {
    private static final String FAR = "far";

    @Override
    public int serve(Work.Remote work, @Nullable Path keys) throws Exception {
        ActorSystem system = Systems.create(FAR);
        if (work.link() == Work.Remote.Link.SHARDED) {
            String zooKeeper = startZooKeeper();
            cluster(system, zooKeeper).entities(entities(work)).roles(FAR).join();
            return NodeAddress.parse(zooKeeper).port();
        }
        Node node = start(system, work, keys);
        for (int i = 0; i < work.receivers(); i++) {
            node.expose(key(i), system.spawn(new Far(work)), Traffic.class);
        }
        return node.boundPort();
    }

    @Override
    public Trial.Rounds connect(Work.Remote work, @Nullable Path keys, int port) throws Exception {
        ActorSystem system = Systems.create("near");
        NodeAddress address = new NodeAddress(HOST, port);
        List<ActorRef<Traffic>> far = work.link() == Work.Remote.Link.SHARDED
                ? findEntities(system, work, address)
                : findActors(start(system, work, keys), work, address);
        Results results = new Results();
        ActorRef<Sample> near = system.spawn(new Near(work, far, results));
        return () -> {
            near.send(Sample.numbered(0));
            return results.next();
        };
    }

    private static List<ActorRef<Traffic>> findActors(Node node, Work.Remote work, NodeAddress far) throws Exception {
        List<ActorRef<Traffic>> refs = new ArrayList<>();
        for (int i = 0; i < work.receivers(); i++) {
            refs.add(node.lookup(far, key(i), Traffic.class, Duration.ofSeconds(30))
                    .orElseThrow());
        }
        return refs;
    }

    private static List<ActorRef<Traffic>> findEntities(ActorSystem system, Work.Remote work, NodeAddress zooKeeper)
            throws Exception {
        EntitySpec<Traffic> spec = entities(work);
        Entities<Traffic> entities =
                cluster(system, zooKeeper.toString()).entities(spec).join().entities(spec);
        return IntStream.range(0, work.receivers())
                .mapToObj(i -> entities.ref(key(i)))
                .toList();
    }

    private static String key(int receiver) {
        return FAR + receiver;
    }

    /** One that was stopped while the other contender warms up would forget its {@link Hello}. */
    private static EntitySpec<Traffic> entities(Work.Remote work) {
        return EntitySpec.of(FAR, Traffic.class, lease -> new Far(work))
                .role(FAR)
                .idleTimeout(Duration.ofDays(1));
    }

    private static ClusterBuilder cluster(ActorSystem system, String zooKeeper) {
        return Cluster.builder(system, "benchmark", zooKeeper).node(WeftEnds::withBasics);
    }

    /** It lasts as long as this JVM. */
    private static String startZooKeeper() throws IOException, InterruptedException {
        EmbeddedZooKeeper zooKeeper = EmbeddedZooKeeper.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                zooKeeper.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        return zooKeeper.connectString();
    }

    private static NodeBuilder withBasics(NodeBuilder node) {
        return node.bind(HOST, 0).messages(Traffic.class);
    }

    private static Node start(ActorSystem system, Work.Remote work, @Nullable Path keys) throws Exception {
        NodeBuilder node = withBasics(Node.builder(system));
        if (keys != null) {
            node.tls(Tls.pkcs12(keys, Keys.PASSWORD, keys, Keys.PASSWORD));
        }
        if (work.link() == Work.Remote.Link.SPINNING) {
            node.idleStrategy(IdleStrategy.busySpin());
        }
        return node.start();
    }

    private static final class Near extends BasicActor<Sample, Void> {
        private final Work.Remote work;
        private final List<ActorRef<Traffic>> far;
        private final Results results;

        Near(Work.Remote work, List<ActorRef<Traffic>> far, Results results) {
            this.work = work;
            this.far = far;
            this.results = results;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            for (int i = 0; i < far.size(); i++) {
                far.get(i).send(new Hello(self(), i));
            }
            while (true) {
                receive(); // the signal to begin
                results.report(work.oneWay() ? flood() : play());
            }
        }

        private long flood() throws InterruptedException {
            for (int i = 0; i < work.messages(); i++) {
                far.get(i % far.size()).send(Sample.numbered(i));
            }
            long sum = 0;
            for (int i = 0; i < far.size(); i++) {
                sum += receive().number();
            }
            return sum;
        }

        private long play() throws InterruptedException {
            long sum = 0;
            for (int i = 0; i < work.messages(); i++) {
                far.get(i % far.size()).send(Sample.numbered(i));
                sum += receive().worthAt(i);
            }
            return sum;
        }
    }

    private static final class Far extends BasicActor<Traffic, Void> {
        private final Work.Remote work;

        Far(Work.Remote work) {
            this.work = work;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            Hello hello = (Hello) receive();
            while (true) {
                hello.near().send(work.oneWay() ? Sample.numbered(sumFrom(hello.first())) : (Sample) receive());
            }
        }

        private long sumFrom(int first) throws InterruptedException {
            long sum = 0;
            for (int i = first; i < work.messages(); i += work.receivers()) {
                sum += ((Sample) receive()).worthAt(i);
            }
            return sum;
        }
    }
}
