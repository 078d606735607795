package dev.weft.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.cluster.MemberEvent.Joined;
import dev.weft.cluster.MemberEvent.Left;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class MembershipTest extends ClusterSuite {
    @Test
    void everyNodeHearsTheSameEventsInTheSameOrder() throws Exception {
        List<Site> watchers = cluster(3);
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Member>> passers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            Site site = site("passing" + i);
            passers.add(threads.submit(() -> {
                site.join(builder -> builder.roles("a, b", "", "é/=")).cluster.close();
                return site.cluster.self();
            }));
        }
        threads.shutdown();

        until(() -> watchers.stream().allMatch(site -> site.events.size() == 3 + 2 * 6));

        List<MemberEvent> heard = watchers.get(0).events;
        assertThat(watchers).allMatch(site -> site.events.equals(heard));
        for (Future<Member> passer : passers) {
            assertThat(heard).containsSubsequence(new Joined(passer.get()), new Left(passer.get()));
            assertThat(passer.get().roles()).containsExactlyInAnyOrder("a, b", "", "é/=");
        }
        assertThat(watchers.get(2).cluster.members())
                .isEqualTo(watchers.stream().map(site -> site.cluster.self()).toList());
    }

    @Test
    void aListenerThatThrowsIsReportedOnceAndHarmsNobody() throws Exception {
        Site a = site("a").join();
        a.cluster.onMemberEvent(event -> {
            throw new IllegalStateException("broken");
        });

        site("b").join().cluster.close();

        until(() -> a.events.size() == 3);
        assertThat(log.messages("listener failed")).hasSize(1);
    }

    @Test
    void clustersOfOtherNamesShareAnEnsembleAndNothingElse() throws Exception {
        Site a = site("a").join();
        name += "/../é";
        Site b = site("b");
        b.spec = b.spec.shards(5);
        b.chief = b.chief.role("none");
        b.join();

        assertThat(a.cluster.members()).containsExactly(a.cluster.self());
        assertThat(b.cluster.members()).containsExactly(b.cluster.self());
    }

    @Test
    void aListenerCannotWaitForTheLeaveThatItHoldsUp() throws Exception {
        Site a = site("a").join();
        List<Throwable> refusals = new ArrayList<>();

        a.cluster.onMemberEvent(event -> refusals.add(catchThrowable(a.cluster::close)));

        assertThat(refusals.get(0)).hasMessageContaining("Have a fiber close");
    }
}
