package dev.weft.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.actor.AskException;
import dev.weft.cluster.Account.Append;
import dev.weft.cluster.Account.Perform;
import dev.weft.cluster.Account.Place;
import dev.weft.cluster.Account.Via;
import dev.weft.cluster.Account.Where;
import dev.weft.fiber.Fiber;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Planned moves. The journal reports any gap, any change of order, and any two actors of one key. */
class HandOverTest extends ClusterSuite {
    private static final int KEYS = 60;
    private static final int ROUNDS = Integer.getInteger("weft.moves", 3);

    private final AtomicLong sent = new AtomicLong();

    /** Sends numbered messages to every key and the singleton, and has keys ask each other, until it is told to stop. */
    private Fiber<Boolean> load(Site site, CompletableFuture<?> stop) {
        String sender = site.system.name();
        return Fiber.start(site.system.scheduler(), "load", () -> {
            for (int number = 0; !stop.isDone(); number++) {
                for (int key = 0; key < KEYS; key++) {
                    site.accounts.ref("key" + key).send(new Append(sender, number));
                }
                site.cluster.singleton(site.chief).send(new Append(sender, number));
                sent.addAndGet(KEYS + 1);
                int asker = number % (KEYS - 1);
                String asked = "key" + (asker + 1 + number % (KEYS - 1 - asker));
                Place place = site.accounts.ref("key" + asker).ask(reply -> new Via(asked, reply), LONG);
                assertThat(place.key()).isEqualTo(asked);
            }
            return true;
        });
    }

    private void letSomePass() {
        long before = journal.appended.get();
        until(() -> journal.appended.get() > before + 2_000);
    }

    @Test
    void nodesThatComeAndGoUnderLoadLoseNothingAndKeepEachSendersOrder() throws Exception {
        Site old = site("n0").join();
        CompletableFuture<Boolean> stopOld = new CompletableFuture<>();
        Fiber<Boolean> oldLoad = load(old, stopOld);
        Site client = site("client");
        client.spec = client.spec.role("none");
        client.chief = client.chief.role("none");
        Fiber<Boolean> clientLoad = load(client.join(), gate);

        for (int round = 1; round <= ROUNDS; round++) {
            letSomePass();
            Site passing = site("passing" + round).join();
            Site next = site("n" + round).join();
            CompletableFuture<Boolean> stopNext = new CompletableFuture<>();
            Fiber<Boolean> nextLoad = load(next, stopNext);
            letSomePass();
            stopOld.complete(true);
            oldLoad.get();
            Fiber<Void> together = Fiber.start(client.system.scheduler(), "close", passing.system::close);
            old.cluster.close();
            together.get();
            old = next;
            oldLoad = nextLoad;
            stopOld = stopNext;
        }

        stopOld.complete(true);
        gate.complete(true);
        oldLoad.get();
        clientLoad.get();
        until(() -> journal.appended.get() == sent.get() || !journal.faults.isEmpty() || !deadLetters.isEmpty());
        assertThat(deadLetters).isEmpty();
        assertThat(client.whereIsChief().node()).isEqualTo("n" + ROUNDS);
    }

    @Test
    void anEntityThatFinishesItsBacklogCanAskOneOfItsOwnShardThatHasMoved() throws Exception {
        Site a = site("a");
        a.spec = a.spec.shards(1);
        a.join();
        Place before = a.where("asked");
        journal.acts.put("wait", lease -> Fiber.await(gate));
        a.accounts.ref("asker").send(new Perform("wait"));
        CompletableFuture<Place> answer = a.accounts.ref("asker").askAsync(reply -> new Via("asked", reply), LONG);
        Site b = site("b");
        b.spec = b.spec.shards(1);
        b.join();

        Fiber<Void> leaving = Fiber.start(b.system.scheduler(), "close", a.cluster::close);
        until(() -> b.where("asked").node().equals("b"));
        CompletableFuture<Place> afterwards = b.accounts.ref("asker").askAsync(Where::new, LONG);
        b.where("asked");
        assertThat(afterwards).isNotDone();
        assertThat(journal.running.get("asker").node()).isEqualTo("a");
        gate.complete(true);

        assertThat(answer.get().node()).isEqualTo("b");
        assertThat(answer.get().token()).isGreaterThan(before.token());
        assertThat(afterwards.get().node()).isEqualTo("b");
        leaving.get();
    }

    @Test
    void aNewcomerTakesOnlyItsShareAndTheSingletonStays() throws Exception {
        List<Site> sites = cluster(2);
        Site a = sites.get(0);
        List<String> keys = IntStream.range(0, 200).mapToObj(key -> "key" + key).toList();
        List<Place> before = keys.stream().map(a::where).toList();
        Place chief = a.whereIsChief();

        Site c = site("c").join();
        awaitBalance(a, sites.get(1), c);

        assertThat(before).allMatch(place -> {
            Place now = a.where(place.key());
            return now.equals(place) || (now.node().equals("c") && now.token() > place.token());
        });
        assertThat(c.whereIsChief()).isEqualTo(chief);
    }

    @Test
    void aSingletonStartsUnaskedAndMovesWithAGreaterToken() throws Exception {
        List<Site> sites = cluster(2);
        until(() -> journal.running.containsKey("chief"));
        Place first = journal.running.get("chief");
        CompletableFuture<Lease> lease = new CompletableFuture<>();
        journal.acts.put("show", lease::complete);
        sites.get(1).cluster.singleton(sites.get(1).chief).send(new Perform("show"));
        assertThat(lease.get().isHeld()).isTrue();

        sites.get(0).system.close();

        assertThat(lease.get().isHeld()).isFalse();
        until(() -> journal.running.containsKey("chief"));
        assertThat(first.node()).isEqualTo("a");
        assertThat(sites.get(1).whereIsChief().token()).isGreaterThan(first.token());
    }

    @Test
    void theLastNodeFinishesItsBacklogAndRefusesWhatComesLater() throws Exception {
        Site site = site("a").join();
        site.where("a");
        for (int i = 0; i < 10_000; i++) {
            site.accounts.ref("a").send(new Append("test", i));
        }

        site.cluster.close();

        assertThat(journal.appended).hasValue(10_000);
        assertThat(journal.running).isEmpty();
        assertThatThrownBy(() -> site.where("a"))
                .isInstanceOfSatisfying(
                        AskException.class,
                        failed -> assertThat(failed.reason()).isEqualTo(AskException.Reason.TARGET_DOWN));
        assertThat(site.system.statistics().total().alive()).isZero();
        assertThat(site.system.isClosed()).isFalse();
    }

    @Test
    void anEntityCannotWaitForItsOwnHandOver() throws Exception {
        Site site = site("a").join();
        CompletableFuture<Throwable> refusal = new CompletableFuture<>();
        journal.acts.put("close", lease -> refusal.complete(catchThrowable(site.cluster::close)));

        site.accounts.ref("a").send(new Perform("close"));

        assertThat(refusal.get()).hasMessageContaining("cannot wait for its own hand-over");
    }

    @Test
    void aShardWhoseEntityNeverFinishesStartingIsKilledAndMoves() throws Exception {
        CompletableFuture<Boolean> starting = new CompletableFuture<>();
        journal.acts.put("init stuck", lease -> {
            if (starting.complete(true)) {
                Fiber.await(gate);
            }
        });
        Site a = site("a");
        a.spec = a.spec.handOverTimeout(Duration.ofMillis(200));
        CompletableFuture<Place> lost = a.join().accounts.ref("stuck").askAsync(Where::new, LONG);
        starting.get();
        Site b = site("b").join();

        a.cluster.close();

        assertThatThrownBy(lost::get).cause().hasMessageContaining("never received");
        assertThat(b.where("stuck").node()).isEqualTo("b");
        assertThat(log.messages("was not handed over within 200 ms")).isNotEmpty();
    }
}
