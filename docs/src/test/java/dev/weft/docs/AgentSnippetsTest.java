package dev.weft.docs;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.agent.Agent;
import dev.weft.agent.AgentRunner;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisedAgent;
import dev.weft.supervision.SupervisorSpec;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The snippets of agents.md. */
@Timeout(30)
class AgentSnippetsTest {
    private final Queue<String> quotes = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<String> seen = new CompletableFuture<>();

    record Feed(Queue<String> quotes, ActorRef<String> trader) implements Agent {
        @Override
        public int doWork() {
            String quote = quotes.poll();
            if (quote == null) {
                return 0;
            }
            trader.post(quote);
            return 1;
        }
    }

    class Trader extends BasicActor<String, Boolean> {
        @Override
        protected Boolean doRun() throws InterruptedException {
            return seen.complete(receive() + " on " + Thread.currentThread().getName());
        }
    }

    @Test
    void runner() throws Exception {
        try (ActorSystem system = ActorSystem.create("desk")) {
            ActorRef<String> trader = system.spawn(new Trader());
            AgentRunner feed = AgentRunner.start(new Feed(quotes, trader), IdleStrategy.parking());
            quotes.add("tea 42");
            feed.wake();

            assertThat(seen.get()).startsWith("tea 42");
            feed.close();
            assertThat(feed.awaitEnd(ofSeconds(0))).isTrue();
        }
    }

    @Test
    void supervised() throws Exception {
        try (ActorSystem system = ActorSystem.create("desk")) {
            ChildSpec<String> trader = ChildSpec.of("trader", Trader::new);
            SupervisorSpec.restForOne("desk")
                    .child(trader)
                    .child(ChildSpec.wired(
                            "feed",
                            tree -> new SupervisedAgent(new Feed(quotes, tree.ref(trader)), IdleStrategy.backoff())))
                    .start(system);

            quotes.add("tea 42");
            assertThat(seen.get()).startsWith("tea 42");
        }
    }

    @Test
    void dispatcher() throws Exception {
        try (Scheduler hot = Scheduler.agentDispatcher("hot", IdleStrategy.busySpin());
                ActorSystem system = ActorSystem.create("desk")) {
            ActorRef<String> trader = system.spawn(new Trader(), hot);
            trader.send("tea 42");
            assertThat(seen.get()).startsWith("tea 42 on").contains("hot");
        }
    }
}
