package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitReason;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.remote.Probe.Exit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackPressureTest extends RemoteSuite {
    /** How many of {@link Bulk} one recipient's credit buys, and a few more. */
    private static final int WINDOW = 270;

    private Proxy proxy;
    private Site a;
    private Site b;
    private Probe slow;
    private Runnable release;
    private ActorRef<Object> far;

    @BeforeEach
    void connect() throws Exception {
        proxy = proxy();
        a = site(builder -> builder.maxQueuedBytes(1 << 20));
        b = siteBehind(proxy, builder -> builder.peersMay(Power.STOP));
        slow = b.probe(new MailboxConfig(4, OverflowPolicy.BLOCK));
        release = slow.hold();
        far = a.refTo(b, slow.ref());
    }

    /** From its own node, so that no credit comes back at the next tick. Gives how many that took. */
    private int fillMailbox() {
        for (int i = 0; i < 4; i++) {
            slow.ref().send(new Bulk(i));
        }
        return 4;
    }

    /** Returns when the sender waits for credit. */
    private Fiber<?> flood(int count, AtomicInteger sent) {
        sent.set(fillMailbox());
        CompletableFuture<Task> task = new CompletableFuture<>();
        Fiber<?> sender = Fiber.start(a.system.scheduler(), "flood", () -> {
            task.complete(Task.current());
            while (sent.get() < count) {
                far.send(new Bulk(sent.get()));
                sent.incrementAndGet();
            }
        });
        until(() -> task.join().waitingFor() != null);
        return sender;
    }

    private static void assertReceives(Probe probe, int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            assertThat(probe.next(Bulk.class).number()).isEqualTo(i);
        }
    }

    @Test
    void aFullMailboxSlowsItsOwnSendersAndNoOthers() throws Exception {
        AtomicInteger sent = new AtomicInteger();
        Fiber<?> sender = flood(3_000, sent);

        Probe other = b.probe(new MailboxConfig(4, OverflowPolicy.BLOCK));
        ActorRef<Object> farOther = a.refTo(b, other.ref());
        Probe watcher = a.probe();
        watcher.watch(farOther);
        for (int i = 0; i < 2_000; i++) {
            farOther.send(new Bulk(i));
        }
        farOther.stop();
        assertReceives(other, 2_000);
        watcher.next(Exit.class);
        assertThat(sent.get()).isLessThan(WINDOW);
        assertThat(far.trySend(new Bulk(-1))).isFalse();

        release.run();
        assertReceives(slow, 3_000);
        sender.get();
        assertThat(a.deadLetters).isEmpty();
        assertThat(b.deadLetters).isEmpty();
        assertThat(a.system.scheduler().pinCount()).isZero();
    }

    @Test
    void aStopAndAnExitFollowTheMessagesThatWaitForCredit() throws Exception {
        Probe sender = a.probe();
        ActorRef<Object> farSender = b.refTo(a, sender.ref());
        slow.watch(farSender);
        echo(farSender, 0);
        for (int i = 0; i < 2 * WINDOW; i++) {
            far.post(new Bulk(i));
        }
        sender.ref().send("end");
        sender.join();
        far.stop();
        echo(a.refTo(b, b.probe().ref()), 0);

        release.run();

        assertReceives(slow, 2 * WINDOW);
        assertThat(slow.next(Exit.class).reason()).isEqualTo(new ExitReason.Normal());
        slow.join();
    }

    @Test
    void whatCannotWaitIsBoundedAndTheRestIsDeadLetters() throws Exception {
        int filled = fillMailbox();
        for (int i = 0; i < 3_000; i++) {
            far.post(new Bulk(i));
        }
        assertThat(failureOf(far.askAsync(reply -> new Bulk(-1), LONG)).reason())
                .isEqualTo(AskException.Reason.MAILBOX_FULL);
        int taken = 3_001 - a.deadLetters(DeadLetter.Reason.OUTBOUND_FULL).size();
        assertThat(taken).isBetween(450, 500 + WINDOW);

        release.run();
        assertThat(echo(far, 0)).isEqualTo(0);
        assertThat(slow.kept).hasSize(filled + taken);
    }

    @Test
    void aStalledWireBoundsWhatManyRecipientsQueue() throws Exception {
        List<ActorRef<Object>> recipients = new ArrayList<>();
        List<Probe> probes = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            probes.add(b.probe());
            recipients.add(a.refTo(b, probes.get(i).ref()));
        }
        proxy.stall(true);
        int[] taken = new int[100];
        for (int i = 0; i < 100; i++) {
            while (recipients.get(i).trySend(new Bulk(taken[i]))) {
                taken[i]++;
            }
        }
        assertThat(Arrays.stream(taken).sum()).isLessThan(100 * WINDOW / 2);
        for (int i = 0; i < 100; i++) {
            recipients.get(i).post(new Bulk(taken[i]++));
        }

        proxy.stall(false);
        for (int i = 0; i < 100; i++) {
            assertReceives(probes.get(i), taken[i]);
        }
    }

    @Test
    void aLostConnectionReleasesAWaitingSender() throws Exception {
        AtomicInteger sent = new AtomicInteger();
        Fiber<?> sender = flood(3_000, sent);
        proxy.refusing = true;
        proxy.cut();
        sender.get();

        release.run();
        until(() -> a.deadLetters.size() >= 3_000 - WINDOW);
        assertThat(a.deadLetters)
                .extracting(DeadLetter::reason)
                .containsAnyOf(DeadLetter.Reason.NODE_DOWN)
                .isSubsetOf(DeadLetter.Reason.NODE_DOWN, DeadLetter.Reason.OUTBOUND_FULL);
    }

    @Test
    void anAskTimesOutAndASendIsInterruptedWhileTheyWaitForCredit() throws Exception {
        int taken = fillMailbox();
        while (far.trySend(new Bulk(taken))) {
            taken++;
        }
        assertThat(catchThrowableOfType(AskException.class, () -> far.ask(Question::new, Duration.ofMillis(20)))
                        .reason())
                .isEqualTo(AskException.Reason.MAILBOX_FULL);
        Strand.current().interrupt();
        assertThatThrownBy(() -> far.send("never")).hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();

        release.run();
        echo(far, 0);
        assertThat(slow.kept).hasSize(taken);
    }

    @Test
    void backoffGivesUpAsItDoesAtHome() throws Exception {
        Probe probe = b.probe(new MailboxConfig(1, OverflowPolicy.BACKOFF).withBackoffTime(Duration.ofMillis(50)));
        probe.hold();
        ActorRef<Object> backingOff = a.refTo(b, probe.ref());
        assertThatThrownBy(() -> {
                    for (int i = 0; i < 2 * WINDOW; i++) {
                        backingOff.send(new Bulk(i));
                    }
                })
                .isInstanceOf(QueueCapacityExceededException.class)
                .hasMessageContaining("50 ms");
    }

    @Test
    void aDroppingMailboxSlowsNobodyButKeepsWhatTrySendPromised() throws Exception {
        Probe probe = b.probe(new MailboxConfig(1, OverflowPolicy.DROP));
        Runnable resume = probe.hold();
        ActorRef<Object> dropping = a.refTo(b, probe.ref());
        for (int i = 0; i < 1_000; i++) {
            dropping.send(new Bulk(i));
        }
        until(() -> b.deadLetters.size() == 999);
        until(() -> dropping.trySend(new Bulk(1)));
        echo(a.refTo(b, b.probe().ref()), 0);

        resume.run();
        assertReceives(probe, 2);
    }

    @Test
    void aStuckRecipientLeavesRoomForWhatIsPostedToOthers() throws Exception {
        Probe healthy = b.probe();
        ActorRef<Object> other = a.refTo(b, healthy.ref());
        proxy.stall(true);
        for (int i = 0; i < 3_000; i++) {
            far.post(new Bulk(i));
        }
        for (int i = 0; i < 200; i++) {
            other.post(new Bulk(i));
        }
        proxy.stall(false);
        assertReceives(healthy, 200);
    }
}
