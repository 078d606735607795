package dev.weft.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.AgentRunner;
import dev.weft.agent.CompositeAgent;
import dev.weft.agent.IdleStrategy;
import dev.weft.ring.EventHandler;
import dev.weft.ring.Ring;
import dev.weft.ring.RingBuilder;
import dev.weft.ring.RingConsumer;
import dev.weft.ring.Stage;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;

/** The snippets of ring.md. */
class RingSnippetsTest {
    private final StringWriter file = new StringWriter();
    private final Writer out = new BufferedWriter(file);
    private final LongAdder total = new LongAdder();

    static class Tick {
        long price;
        boolean risky;
    }

    record Journal(Writer out) implements EventHandler<Tick> {
        @Override
        public void onEvent(Tick tick, long sequence) throws IOException {
            out.write(sequence + " " + tick.price + "\n");
        }

        @Override
        public void onBatchEnd() throws IOException {
            out.flush();
        }
    }

    @Test
    void diamond() throws Exception {
        RingBuilder<Tick> builder = Ring.builder("ticks", 1024, Tick::new);
        Stage journal = builder.handle("journal", new Journal(out));
        Stage risk = builder.handle("risk", (tick, sequence) -> tick.risky = tick.price > 100);
        EventHandler<Tick> trader = (tick, sequence) -> total.add(tick.risky ? 0 : tick.price);
        builder.pool("traders", List.of(trader, trader)).after(journal, risk);

        try (Ring<Tick> ring = builder.start()) {
            ring.publishAll((tick, price) -> tick.price = price, List.of(40L, 500L, 2L));
            boolean drained = ring.shutdown(Duration.ofSeconds(10));
            assertThat(drained).isTrue();
        }
        assertThat(total.sum()).isEqualTo(42);
        assertThat(file).hasToString("0 40\n1 500\n2 2\n");
    }

    @Test
    void onAThreadHaltedAndResumed() throws Exception {
        RingBuilder<Tick> builder = Ring.builder("ticks", 1024, Tick::new);
        Stage journal =
                builder.handle("journal", new Journal(out)).maxBatch(256).onThreads(Thread::new, IdleStrategy::backoff);
        try (Ring<Tick> ring = builder.start()) {
            long sequence = ring.claim();
            ring.get(sequence).price = 42;
            ring.publish(sequence);

            RingConsumer writer = journal.consumers().get(0);
            writer.halt();
            if (writer.awaitStop(Duration.ofSeconds(10))) {
                rotateFile();
                writer.resume();
            }
            assertThat(ring.shutdown(Duration.ofSeconds(10))).isTrue();
        }
        assertThat(file.toString()).containsOnlyOnce("0 42\n").contains("rotated");
    }

    @Test
    void asAgents() throws Exception {
        RingBuilder<Tick> builder = Ring.builder("ticks", 1024, Tick::new).asAgents();
        Stage journal = builder.handle("journal", new Journal(out));
        builder.handle("sum", (tick, sequence) -> total.add(tick.price)).after(journal);

        try (Ring<Tick> ring = builder.start();
                AgentRunner runner = AgentRunner.start(new CompositeAgent(ring.agents()), IdleStrategy.backoff())) {
            ring.publishAll((tick, price) -> tick.price = price, List.of(40L, 2L));
            boolean drained = ring.shutdown(Duration.ofSeconds(10));
            assertThat(drained).isTrue();
            assertThat(runner.awaitEnd(Duration.ofSeconds(10))).isTrue();
        }
        assertThat(total.sum()).isEqualTo(42);
        assertThat(file).hasToString("0 40\n1 2\n");
    }

    private void rotateFile() {
        file.write("rotated\n");
    }
}
