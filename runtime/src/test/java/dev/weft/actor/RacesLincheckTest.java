package dev.weft.actor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Explores the interleavings of each race that an actor's end or an ask's timeout takes part in. */
class RacesLincheckTest {
    private static final int INTERLEAVINGS = 250;
    private static final List<ExitReason> NORMAL = List.of(Exits.NORMAL);
    private static final List<ExitReason> NO_ACTOR = List.of(Exits.NO_ACTOR);

    /** The plain run loads and links the classes, which would make the first interleaving differ from the rest. */
    private static void check(Consumer<Stage> scenario) {
        scenario.accept(new Stage());
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> scenario.accept(new Stage()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSendAgainstDeathIsOneDeadLetter(boolean ring) {
        check(stage -> {
            AtomicInteger lost = new AtomicInteger();
            stage.system.onDeadLetter(letter -> lost.incrementAndGet());
            Incarnation<Object> target =
                    stage.actor(ring ? MailboxConfig.ring(1, OverflowPolicy.DROP) : MailboxConfig.unbounded());
            Stage.race(() -> target.ref.send("last"), target::body);
            assertEquals(1, lost.get());
        });
    }

    @Test
    void aWatchAgainstDeathFiresOnce() {
        check(stage -> {
            Incarnation<Object> watcher = stage.actor();
            Incarnation<Object> target = stage.actor();
            Stage.race(() -> watcher.actor().watch(target.ref), target::body);
            List<ExitReason> notices = Stage.noticesOf(watcher);
            assertTrue(notices.equals(NORMAL) || notices.equals(NO_ACTOR));
        });
    }

    @Test
    void aWatchAgainstARestartFiresOnceForOneOfTheIncarnations() {
        check(stage -> {
            Incarnation<Object> watcher = stage.actor();
            Slot<Object> slot = new Slot<>(stage.system, "child");
            Incarnation<Object> first = stage.startIn(slot);
            Stage.race(() -> watcher.actor().watch(slot.ref()), first::body);
            stage.startIn(slot).body();
            assertEquals(NORMAL, Stage.noticesOf(watcher));
        });
    }

    @Test
    void aJoinAgainstARestartFindsTheSuccessor() {
        check(stage -> {
            Slot<Object> slot = new Slot<>(stage.system, "child");
            Incarnation<Object> first = stage.startIn(slot);
            Stage.race(
                    () -> assertTrue(
                            !first.ties().endLatch.isReady() || slot.ref().current() != first),
                    first::body);
        });
    }

    @Test
    void aLinkAgainstDeathFiresOnce() {
        check(stage -> {
            Incarnation<Object> survivor = stage.actor();
            Incarnation<Object> target = stage.actor();
            Stage.race(() -> survivor.actor().link(target.ref), target::body);
            List<ExitReason> notices = Stage.noticesOf(survivor);
            assertTrue(notices.equals(NORMAL) || notices.equals(NO_ACTOR));
        });
    }

    @Test
    void anUnlinkAgainstDeathLeavesNoNotice() {
        check(stage -> {
            Incarnation<Object> survivor = stage.actor();
            Incarnation<Object> target = stage.actor();
            survivor.actor().link(target.ref);
            Stage.race(() -> survivor.actor().unlink(target.ref), target::body);
            assertEquals(List.of(), Stage.noticesOf(survivor));
        });
    }

    @Test
    void aLinkToARestartThatIsCalledOffNeverGivesThePredecessorsReason() {
        check(stage -> {
            Incarnation<Object> survivor = stage.actor();
            Slot<Object> slot = new Slot<>(stage.system, "child");
            stage.startIn(slot).body();
            survivor.actor().link(slot.ref());
            Stage.race(() -> survivor.actor().link(slot.ref()), slot::retire);
            assertEquals(Set.of(Exits.NO_ACTOR), new HashSet<>(Stage.noticesOf(survivor)));
        });
    }

    @Test
    void aReplyAgainstTheTimeoutIsTheAnswerOrADeadLetter() {
        check(stage -> {
            AtomicInteger late = new AtomicInteger();
            stage.system.onDeadLetter(letter -> late.incrementAndGet());
            Reply<String> reply = new Reply<>(stage.actor().ref, stage.actor());
            AtomicBoolean timedOut = new AtomicBoolean();
            Stage.race(() -> reply.send("answer"), () -> timedOut.set(reply.giveUp(AskException.Reason.TIMEOUT, null)));
            assertEquals(timedOut.get() ? 1 : 0, late.get());
            if (!timedOut.get()) {
                assertEquals("answer", reply.result());
            }
        });
    }
}
