package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.channel.ReceivePort;
import dev.weft.channel.Select;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An actor waits on its mailbox and on channels at once. */
class MailboxSelectTest extends ActorSuite {
    private final Channel<Object> in = Channels.newChannel(0);
    private final Channel<Object> seen = Channels.newChannel(-1);

    private Script relay() {
        Script relay = spawn(self -> {
            while (true) {
                seen.send(Select.fair(
                        Select.receive(self.mailbox(), message -> "mail " + message),
                        Select.receive(in, message -> "channel " + message)));
            }
        });
        awaitWaiting(relay, "a select of a message or the channel");
        return relay;
    }

    @Test
    void eitherWakesIt() throws Exception {
        Script relay = relay();

        relay.ref().send(1);
        assertThat(seen.receive()).isEqualTo("mail 1");
        in.send(2);
        assertThat(seen.receive()).isEqualTo("channel 2");
    }

    @Test
    void aStopOrAKillEndsTheWaitAndLeavesTheChannel() throws Exception {
        Script stopped = relay();
        stopped.ref().stop();
        thrownBy(stopped::join);
        Script killed = relay();
        killed.ref().kill();
        thrownBy(killed::join);

        assertThat(stopped.spawned().reason()).isEqualTo(SHUTDOWN);
        assertThat(killed.spawned().reason()).isEqualTo(KILLED);
        assertThat(in.trySend(1)).isFalse();
    }

    @Test
    void aLinkNoticeIsHandledAsInAPlainReceive() {
        Script relay = relay();
        Script mortal = mortal();
        relay.link(mortal.ref());

        end(mortal, boom);

        assertThat(thrownBy(relay::join)).hasCauseInstanceOf(LifecycleException.class);
    }

    @Test
    void aMergeOfBothLosesNothingAndKeepsEachOrder() throws Exception {
        int each = 2_000;
        List<Integer> received = new ArrayList<>();
        Script merger = spawn(self -> {
            ReceivePort<Object> both = Channels.merge(self.mailbox(), in);
            while (received.size() < 2 * each) {
                received.add((Integer) both.receive());
            }
        });

        for (int i = 1; i <= each; i++) {
            merger.ref().send(i);
            in.send(-i);
        }
        merger.join();

        assertThat(received.stream().filter(n -> n > 0).toList()).hasSize(each).isSorted();
        assertThat(received.stream().filter(n -> n < 0).map(n -> -n).toList())
                .hasSize(each)
                .isSorted();
    }

    @Test
    void onlyTheActorMayReceiveFromIt() {
        ReceivePort<Object> mailbox = mortal().mailbox();

        assertThatIllegalStateException().isThrownBy(mailbox::receive).withMessageContaining("receive");
    }
}
