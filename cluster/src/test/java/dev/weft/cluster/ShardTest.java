package dev.weft.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.cluster.Account.Append;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Speaks to a shard as the couriers do. */
class ShardTest extends ClusterSuite {
    private ActorRef<Object> onlyShardOf(Site site) throws Exception {
        site.where("key");
        String path = new Layout(name).shard(site.spec.kind, 0);
        return site.cluster.node().awaitActor(site.cluster.node().address(), path, Object.class, LONG);
    }

    /** The short lease that is asked for paces the shard, and the long one that is granted cannot lapse. */
    @Test
    void aCourierThatNeverAnswersIsCutOffOnceNothingMoreComes(@TempDir Path data) throws Exception {
        String connectString = startServer(new NIOServerCnxnFactory(), data, false);
        Site site = site("a");
        site.connectString = connectString;
        site.spec = site.spec.shards(1).handOverTimeout(LONG);
        site.join(builder -> builder.leaseTimeout(Duration.ofMillis(500)));
        ActorRef<Wire.Moving> mute = site.system.spawn(new BasicActor<Wire.Moving, Void>() {
            @Override
            protected Void doRun() throws InterruptedException {
                while (true) {
                    receive();
                }
            }
        });
        assertThat(onlyShardOf(site).<Long>ask(reply -> new Wire.Open(mute, 0, reply), LONG))
                .isPositive();

        site.cluster.close();

        assertThat(log.messages("was not handed over")).isEmpty();
        assertThat(log.messages("grants a lease of 60000 ms, not of 500 ms")).hasSize(1);
    }

    @Test
    void nothingThatIsPostedToAShardWhichIsHeldUpIsDropped() throws Exception {
        Site site = site("a");
        site.spec = site.spec.shards(1).maxBuffered(1);
        ActorRef<Object> shard = onlyShardOf(site.join());
        journal.acts.put("init slow", lease -> Fiber.await(gate));
        int count = MailboxConfig.unbounded().maxDeferred() + 2_000;

        for (int i = 0; i < count; i++) {
            shard.post(new EntityMessage("slow", new Append("test", i)));
        }
        gate.complete(true);

        assertThat(deadLetters).isEmpty();
        until(() -> journal.appended.get() == count);
    }
}
