package dev.weft.testkit;

import static dev.weft.testkit.Scripted.call;
import static dev.weft.testkit.Scripted.start;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ExitReason;
import dev.weft.testkit.Scripted.Call;
import org.junit.jupiter.api.Test;

@WeftTest
class ProbeTest {
    private static void converse(TestKit kit) throws InterruptedException {
        Probe<Object> probe = kit.probe("probe");
        Scripted client = start(kit, "client", self -> {
            probe.ref().send(new byte[] {1});
            probe.ref().send(call(probe.ref(), "name?"));
            self.receive();
        });
        probe.watch(client.ref());

        probe.expect(new byte[] {1});
        assertThat(probe.reply(Call.class, Call::reply, "Ada").question()).isEqualTo("name?");
        assertThat(probe.expectA(String.class)).isEqualTo("Ada");
        probe.expectSilence(ofMillis(10));
        client.ref().send("end");
        assertThat(probe.expectExit(client.ref())).isEqualTo(new ExitReason.Normal());
    }

    @Test
    void itExpectsAndReplies(TestKit kit) throws Exception {
        converse(kit);
    }

    @Simulated(seeds = 50)
    void itDoesTheSameInASimulation(TestKit kit) throws Exception {
        converse(kit);
    }

    @Test
    void aFailureSaysWhatWasExpectedAndWhatCame(TestKit kit) {
        Probe<Object> probe = kit.probe("till");
        Scripted waiter = start(kit, "waiter", Scripted::receive);
        probe.watch(waiter.ref());
        for (int i = 0; i < 4; i++) {
            probe.ref().send(7L);
        }

        assertThatThrownBy(() -> probe.expect(7)).hasMessage("The probe till expected 7, but got 7 (a java.lang.Long)");
        assertThatThrownBy(() -> probe.expectA(String.class))
                .hasMessageContaining("expected a java.lang.String, but got 7");
        assertThatThrownBy(() -> probe.expectExit(waiter.ref()))
                .hasMessageContaining("the end of actor \"waiter\", but got 7");
        assertThatThrownBy(() -> probe.expectSilence(Scripted.MINUTE))
                .hasMessageContaining("silence for 60000 ms, but got 7");
        assertThatThrownBy(() -> probe.within(ofMillis(10)).expect(8))
                .hasMessageContainingAll("expected 8, but nothing came within 10 ms", "\n  waiter ");
        waiter.ref().kill();
        assertThatThrownBy(() -> probe.expectA(Object.class))
                .hasMessageContaining("but got the end of actor \"waiter\", Killed");
    }
}
