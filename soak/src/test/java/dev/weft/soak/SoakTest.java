package dev.weft.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.soak.Message.Item;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Plays each activity once, and shows that each check can fail. */
class SoakTest {
    private static final Duration IMPATIENT = Duration.ofMillis(200);

    private static String report(Map<String, Run.Maker> activities, int periods, Duration patience, Gauge... gauges) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        Run run = new Run(patience, List.of(gauges), new PrintStream(text, true, StandardCharsets.UTF_8));
        boolean passed = run.play(activities, periods, Duration.ZERO, 1);
        String report = text.toString(StandardCharsets.UTF_8);
        assertThat(report).contains(passed ? "PASSED" : "FAILED");
        return report;
    }

    @Test
    void eachActivityPlaysARound() {
        assertThat(report(Soak.ACTIVITIES, 1, Soak.PATIENCE)).contains("PASSED", "nodes 1", "trees 1");
    }

    @Test
    void aMessageWithNoFateIsFound() {
        Run.Maker loser = site -> random -> {
            Books impatient = new Books(Duration.ZERO);
            Ledger ledger = impatient.open(1, 1, Set.of());
            ledger.issue(0);
            impatient.balance(ledger);
        };

        assertThat(report(Map.of("loser", loser), 1, Soak.PATIENCE)).contains("FAILED", "1 messages vanished");
    }

    @Test
    void aLedgerRefusesASecondFateAWrongOrderAndAWrongReason() {
        Ledger ledger = new Ledger(1, 1, 3, Set.of(Reason.DISPLACED));
        Item first = ledger.issue(0);
        Item second = ledger.issue(0);
        ledger.receive(second);

        assertThatThrownBy(() -> ledger.lose(second, Reason.DISPLACED)).hasMessageContaining("two fates");
        assertThatThrownBy(() -> ledger.receive(first)).hasMessageContaining("came after number 1");
        assertThatThrownBy(() -> ledger.lose(ledger.issue(0), Reason.MAILBOX_FULL))
                .hasMessageContaining("only [DISPLACED]");
    }

    @Test
    void aStallIsReportedWithTheDumpAndTheThreads() {
        Run.Maker waiter = site -> {
            var deaf = site.system.spawn(new BasicActor<Void, Void>("deaf") {
                @Override
                protected Void doRun() throws InterruptedException {
                    return receive();
                }
            });
            return random -> Site.awaitEnd(deaf);
        };

        assertThat(report(Map.of("waiter", waiter), 1, IMPATIENT))
                .contains("FAILED", "stalled: [round 1 of waiter]", "deaf", "Thread \"playing waiter\"");
    }

    @Test
    void aCrashThatWasNotPlannedIsFound() {
        Run.Maker crasher = site -> random -> Site.awaitEnd(site.system.spawn(new BasicActor<Void, Void>() {
            @Override
            protected Void doRun() {
                throw new IllegalStateException("a surprise");
            }
        }));

        assertThat(report(Map.of("crasher", crasher), 1, Soak.PATIENCE)).contains("FAILED", "a surprise");
    }

    @Test
    void growthIsFound() {
        AtomicLong kept = new AtomicLong();
        Run.Maker leaker = site -> random -> kept.incrementAndGet();

        assertThat(report(Map.of("leaker", leaker), 8, Soak.PATIENCE, new Gauge("things", 4, kept::get)))
                .contains("FAILED", "growth in things: at most 2 in the first quarter, at least 7 in the last");
    }
}
