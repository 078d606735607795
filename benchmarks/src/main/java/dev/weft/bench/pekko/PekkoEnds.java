package dev.weft.bench.pekko;

import com.typesafe.config.ConfigUtil;
import dev.weft.bench.work.Ends;
import dev.weft.bench.work.Keys;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Sample;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;
import org.jspecify.annotations.Nullable;

/** {@link Work.Remote} on Pekko's Artery. Samples name no sender, which would be written into each. */
public final class PekkoEnds implements Ends {
    /** Artery drops what its outbound queue cannot hold, so that queue holds a whole round. */
    private static final String REMOTE = """
            pekko.actor {
              provider = remote
              serializers.sample = dev.weft.bench.pekko.SampleSerializer
              serialization-bindings { "dev.weft.bench.work.Sample" = sample }
            }
            pekko.loglevel = ERROR
            pekko.remote.artery.canonical { hostname = "%s", port = 0 }
            pekko.remote.artery.advanced.outbound-message-queue-size = %s
            """;

    private static final int DEFAULT_QUEUE = 3_072;

    private static final String TLS = """
            pekko.remote.artery.transport = tls-tcp
            pekko.remote.artery.ssl.config-ssl-engine {
              key-store = %1$s, key-store-password = %2$s, key-password = %2$s
              trust-store = %1$s, trust-store-password = %2$s
              hostname-verification = on
            }
            """;

    /** One dispatcher does everything, which saves waking threads. By default refs are compressed only after a minute. */
    private static final String TUNED = """
            pekko.actor.internal-dispatcher = pekko.actor.default-dispatcher
            pekko.stream.materializer.io.tcp { coalesce-writes = 0, write-buffer-size = 128 KiB }
            pekko.remote.artery.advanced {
              inbound-lanes = 1
              use-dispatcher = pekko.actor.default-dispatcher
              compression.actor-refs.advertisement-interval = 2s
            }
            """;

    private final boolean tuned;

    public PekkoEnds(boolean tuned) {
        this.tuned = tuned;
    }

    @Override
    public int serve(Work.Remote work, @Nullable Path keys) {
        ExtendedActorSystem system = (ExtendedActorSystem) start(work, keys);
        system.actorOf(Props.create(Far.class, () -> new Far(work)), "far");
        return system.provider().getDefaultAddress().getPort().orElseThrow();
    }

    @Override
    public Trial.Rounds connect(Work.Remote work, @Nullable Path keys, int port) throws Exception {
        ActorSystem system = start(work, keys);
        ActorRef far = system.actorSelection("pekko://%s@%s:%s/user/far".formatted(system.name(), HOST, port))
                .resolveOne(Duration.ofSeconds(30))
                .toCompletableFuture()
                .get();
        Results results = new Results();
        ActorRef near = system.actorOf(Props.create(Near.class, () -> new Near(work, far, results)), "near");
        return () -> {
            near.tell("begin", ActorRef.noSender());
            return results.next();
        };
    }

    private ActorSystem start(Work.Remote work, @Nullable Path keys) {
        return PekkoTrials.system(
                tuned,
                REMOTE.formatted(HOST, DEFAULT_QUEUE + (work.oneWay() ? work.messages() : 0))
                        + (keys == null ? "" : TLS.formatted(ConfigUtil.quoteString(keys.toString()), Keys.PASSWORD))
                        + (tuned ? TUNED : ""));
    }

    private static final class Near extends UntypedAbstractActor {
        private final Work.Remote work;
        private final ActorRef far;
        private final Results results;
        private int place;
        private long sum;

        Near(Work.Remote work, ActorRef far, Results results) {
            this.work = work;
            this.far = far;
            this.results = results;
            far.tell("hello", getSelf());
        }

        @Override
        public void onReceive(Object message) {
            if (!(message instanceof Sample sample)) {
                begin();
            } else if (work.oneWay()) {
                results.report(sample.number());
            } else {
                sum += sample.worthAt(place++);
                if (place < work.messages()) {
                    far.tell(Sample.numbered(place), ActorRef.noSender());
                } else {
                    results.report(sum);
                }
            }
        }

        private void begin() {
            place = 0;
            sum = 0;
            for (int i = 0; i < (work.oneWay() ? work.messages() : 1); i++) {
                far.tell(Sample.numbered(i), ActorRef.noSender());
            }
        }
    }

    private static final class Far extends UntypedAbstractActor {
        private final Work.Remote work;
        private ActorRef near = getContext().getSystem().deadLetters();
        private int place;
        private long sum;

        Far(Work.Remote work) {
            this.work = work;
        }

        @Override
        public void onReceive(Object message) {
            if (!(message instanceof Sample sample)) {
                near = getSender();
            } else if (!work.oneWay()) {
                near.tell(sample, ActorRef.noSender());
            } else {
                sum += sample.worthAt(place++);
                if (place == work.messages()) {
                    near.tell(Sample.numbered(sum), ActorRef.noSender());
                    place = 0;
                    sum = 0;
                }
            }
        }
    }
}
