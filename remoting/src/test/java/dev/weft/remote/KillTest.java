package dev.weft.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.remote.Probe.Exit;
import dev.weft.remote.victim.Victim;
import dev.weft.remote.victim.Victim.Request;
import dev.weft.remote.victim.Victim.Seen;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a peer's JVM under load, and starts it again on the same port. {@code -Dweft.kills=100} does so more often. */
class KillTest extends RemoteSuite {
    private static final int KILLS = Integer.getInteger("weft.kills", 3);
    private static final Duration HOUR = Duration.ofHours(1);

    private final AtomicLongArray seen = new AtomicLongArray(KILLS);
    private final Queue<Object> faults = new ConcurrentLinkedQueue<>();
    private volatile int life;

    /** Each life must see a gapless start of what was sent to it, and nothing else. */
    private final class Witness extends BasicActor<Seen, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Seen report = receive();
                if (report.sentTo() != report.seenBy() || report.number() != seen.getAndIncrement(report.seenBy())) {
                    faults.add(report);
                }
            }
        }
    }

    /** Goes on into the next life, with a ref that is stale by then. */
    private final class Load extends BasicActor<Void, Void> {
        private final int mine = life;
        private final ActorRef<Request> victim;
        private final ActorRef<Seen> witness;

        Load(ActorRef<Request> victim, ActorRef<Seen> witness) {
            this.victim = victim;
            this.witness = witness;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            for (long i = 0; life <= mine + 1; i++) {
                victim.send(new Victim.Numbered(mine, i, witness));
                long number = i;
                try {
                    if ((i % 500 == 0 || life > mine)
                            && victim.<Long>ask(reply -> new Victim.Square(number, reply), HOUR) != i * i) {
                        faults.add("a wrong reply to " + i);
                    }
                } catch (AskException e) {
                    if (e.reason() != AskException.Reason.NODE_DOWN) {
                        faults.add(e);
                    }
                    receive(5, TimeUnit.MILLISECONDS);
                }
            }
            return null;
        }
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void nothingIsDuplicatedReorderedOrLeftWaiting(@TempDir Path folder) throws Exception {
        Site site = site(builder -> builder.messages(Request.class));
        ActorRef<Seen> witness = site.system.spawn(new Witness());
        Probe watcher = site.probe();
        List<Load> loads = new ArrayList<>();
        Random random = new Random(1);
        int port = reservedPort();
        for (int next = 0; next < KILLS; next++) {
            life = next;
            boolean modular = life % 2 == 1;
            Path errors = folder.resolve("errors");
            Process peer = Jvm.start(modular ? Jvm.modulePath() : List.of(), errors, Victim.class, port, life);
            closeLater(peer::destroyForcibly);
            String line = peer.inputReader(UTF_8).readLine();
            assertThat(errors).content().isEmpty();
            assertThat(line).isEqualTo(port + " " + modular);
            ActorRef<Request> victim = site.node
                    .lookup(new NodeAddress("127.0.0.1", port), "victim", Request.class, LONG)
                    .orElseThrow();
            Object watch = watcher.watch(victim);
            CompletableFuture<Long> unanswered = victim.askAsync(Victim.Ignore::new, HOUR);
            loads.add(new Load(victim, witness));
            site.system.spawn(loads.get(life));
            int enough = 1 + random.nextInt(10_000);
            until(() -> seen.get(life) >= enough);

            peer.destroyForcibly().waitFor();

            assertThat(watcher.next()).isEqualTo(new Exit(victim, new ExitReason.NodeDown(), watch));
            assertThat(failureOf(unanswered).reason()).isEqualTo(AskException.Reason.NODE_DOWN);
            assertThat(errors).content().isEmpty();
            site.deadLetters.clear();
        }
        life = KILLS + 1;
        for (Load load : loads) {
            load.get(30, TimeUnit.SECONDS);
        }
        watcher.assertNothingMore();
        assertThat(faults).isEmpty();
    }
}
