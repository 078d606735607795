package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimersTest extends ActorSuite {
    /** Returns once every timer that was due within the time has fired, since timers fire in order. */
    private static void outwait(Script self, Duration time) throws InterruptedException {
        self.startTimer("outwait", 'x', time);
        self.receive(Character.class);
    }

    @Test
    void aTimerFiresOnceAndNeverEarly() throws Exception {
        run(self -> {
            long began = system.scheduler().nanoTime();
            self.startTimer("key", "tick", SHORT);
            assertThat(self.receive()).isEqualTo("tick");
            assertThat(system.scheduler().nanoTime() - began).isGreaterThanOrEqualTo(SHORT.toNanos());
            assertThat(self.cancelTimer("key")).isFalse();
            outwait(self, SHORT.multipliedBy(2));
            assertThat(self.drain()).isEmpty();
        });
    }

    @Test
    void cancellingOrReplacingWithdrawsAQueuedTick() throws Exception {
        run(self -> {
            self.startTimer("cancelled", "cancelled", Duration.ZERO);
            self.startTimer("replaced", "old", Duration.ZERO);
            outwait(self, SHORT);
            assertThat(self.cancelTimer("cancelled")).isTrue();
            self.startTimer("replaced", "new", Duration.ZERO);
            assertThat(self.receive()).isEqualTo("new");
        });
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void aRepeatingTimerGoesOnAndItsTicksDoNotPileUp() throws Exception {
        run(self -> {
            self.startRepeatingTimer("key", "tick", Duration.ofMillis(1));
            outwait(self, SHORT);
            List<Object> queued = new ArrayList<>();
            self.receive(Duration.ZERO, message -> queued.add(message) ? null : message);
            assertThat(queued).containsExactly("tick");
            for (int i = 0; i < 5; i++) {
                assertThat(self.receive()).isEqualTo("tick");
            }
            assertThat(self.cancelTimer("key")).isTrue();
            outwait(self, SHORT);
            assertThat(self.drain()).isEmpty();
        });
    }

    @Test
    void timersEndWithTheActorAndLeaveNoDeadLetters() throws Exception {
        run(self -> {
            self.startRepeatingTimer("key", "tick", Duration.ofMillis(1));
            outwait(self, SHORT);
        });
        run(self -> outwait(self, SHORT));
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void aTickStandsInLineForAFullMailboxAndHoldsUpNoOtherTimer() throws Exception {
        spawn(new MailboxConfig(1, OverflowPolicy.BLOCK), self -> {
                    self.self().send("filler");
                    self.startTimer("key", "tick", Duration.ZERO);
                    run(other -> outwait(other, SHORT));
                    assertThat(self.drain()).containsExactly("filler", "tick");
                })
                .join();
    }

    @Test
    void aRepeatingTimerOutlivesADroppedTick() throws Exception {
        spawn(new MailboxConfig(1, OverflowPolicy.DROP), self -> {
                    self.self().send("filler");
                    self.startRepeatingTimer("key", "tick", Duration.ofMillis(1));
                    run(other -> outwait(other, SHORT));
                    assertThat(List.of(self.receive(), self.receive())).containsExactly("filler", "tick");
                })
                .join();
        assertThat(lost(DeadLetter.Reason.MAILBOX_FULL)).contains("tick");
    }

    @Test
    void aBadTimerLeavesTheOldOneRunning() throws Exception {
        run(self -> {
            self.startTimer("key", "kept", SHORT);
            assertThatThrownBy(() -> self.startTimer("key", "new", SHORT.negated()))
                    .hasMessageContaining("negative");
            assertThatThrownBy(() -> self.startRepeatingTimer("key", "new", Duration.ZERO))
                    .hasMessageContaining("positive");
            assertThatThrownBy(() -> self.startTimer("key", null, SHORT)).hasMessageContaining("must not be null");
            assertThat(self.receive()).isEqualTo("kept");
        });
    }
}
