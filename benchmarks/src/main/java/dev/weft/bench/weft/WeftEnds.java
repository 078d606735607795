package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.agent.IdleStrategy;
import dev.weft.bench.work.Ends;
import dev.weft.bench.work.Keys;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Sample;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.NodeBuilder;
import dev.weft.remote.Tls;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** {@link Work.Remote} on Weft. */
public final class WeftEnds implements Ends {
    private record Hello(ActorRef<Sample> near) {}

    @Override
    public int serve(Work.Remote work, @Nullable Path keys) throws Exception {
        ActorSystem system = Systems.create("far");
        Node node = start(system, work, keys);
        node.expose("far", system.spawn(new Far(work)), Object.class);
        return node.boundPort();
    }

    @Override
    public Trial.Rounds connect(Work.Remote work, @Nullable Path keys, int port) throws Exception {
        ActorSystem system = Systems.create("near");
        ActorRef<Object> far = start(system, work, keys)
                .lookup(new NodeAddress(HOST, port), "far", Object.class, Duration.ofSeconds(30))
                .orElseThrow();
        Results results = new Results();
        ActorRef<Sample> near = system.spawn(new Near(work, far, results));
        return () -> {
            near.send(Sample.numbered(0));
            return results.next();
        };
    }

    private static Node start(ActorSystem system, Work.Remote work, @Nullable Path keys) throws Exception {
        NodeBuilder node = Node.builder(system).bind(HOST, 0).messages(Hello.class, Sample.class);
        if (keys != null) {
            node.tls(Tls.pkcs12(keys, Keys.PASSWORD.toCharArray(), keys, Keys.PASSWORD.toCharArray()));
        }
        if (work.link() == Work.Remote.Link.SPINNING) {
            node.idleStrategy(IdleStrategy.busySpin());
        }
        return node.start();
    }

    private static final class Near extends BasicActor<Sample, Void> {
        private final Work.Remote work;
        private final ActorRef<Object> far;
        private final Results results;

        Near(Work.Remote work, ActorRef<Object> far, Results results) {
            this.work = work;
            this.far = far;
            this.results = results;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            far.send(new Hello(self()));
            while (true) {
                receive(); // the signal to begin
                results.report(work.oneWay() ? flood() : play());
            }
        }

        private long flood() throws InterruptedException {
            for (int i = 0; i < work.messages(); i++) {
                far.send(Sample.numbered(i));
            }
            return receive().number();
        }

        private long play() throws InterruptedException {
            long sum = 0;
            for (int i = 0; i < work.messages(); i++) {
                far.send(Sample.numbered(i));
                sum += receive().worthAt(i);
            }
            return sum;
        }
    }

    private static final class Far extends BasicActor<Object, Void> {
        private final Work.Remote work;

        Far(Work.Remote work) {
            this.work = work;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            ActorRef<Sample> near = ((Hello) receive()).near();
            while (true) {
                near.send(work.oneWay() ? Sample.numbered(sum()) : (Sample) receive());
            }
        }

        private long sum() throws InterruptedException {
            long sum = 0;
            for (int i = 0; i < work.messages(); i++) {
                sum += ((Sample) receive()).worthAt(i);
            }
            return sum;
        }
    }
}
