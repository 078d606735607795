package dev.weft.actor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.testing.Races;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Explores the interleavings of each race that an actor's end or an ask's timeout takes part in. */
class RacesLincheckTest {
    @ParameterizedTest
    @Timeout(300) // the first case also pays for instrumenting the JVM
    @ValueSource(
            classes = {
                SendAgainstDeath.class,
                RingSendAgainstDeath.class,
                WatchAgainstDeath.class,
                WatchAgainstRestart.class,
                LinkAgainstDeath.class,
                UnlinkAgainstDeath.class,
                LinkAgainstCallingOff.class,
                RetireAgainstDeath.class,
                ReplyAgainstTimeout.class
            })
    void holdsInEveryInterleaving(Class<?> race) {
        Races.exploreTwoSteps(race);
    }

    /**
     * Two steps, which Lincheck gives a thread each because they are in two groups. Links and watches are made in the
     * steps, never in a constructor: Lincheck changes identity hashes, so a step would not find them.
     */
    public abstract static class Race {
        final Stage stage = new Stage();
        final Incarnation<Object> survivor = stage.actor();
        final AtomicInteger deadLetters = new AtomicInteger();
        private boolean oneReturned;
        private boolean otherReturned;

        Race() {
            stage.system.onDeadLetter(letter -> deadLetters.incrementAndGet());
        }

        abstract void one();

        abstract void other();

        abstract void check();

        @Operation(nonParallelGroup = "one")
        public void runOne() {
            one();
            oneReturned = true;
        }

        @Operation(nonParallelGroup = "other")
        public void runOther() {
            other();
            otherReturned = true;
        }

        @Validate
        public void validate() {
            assertTrue(oneReturned && otherReturned);
            check();
        }
    }

    /** The message is a dead letter, once. */
    public static final class SendAgainstDeath extends Race {
        private final Incarnation<Object> target = stage.actor();

        @Override
        void one() {
            target.ref.send("last");
        }

        @Override
        void other() {
            target.body();
        }

        @Override
        void check() {
            assertEquals(1, deadLetters.get());
        }
    }

    /** The message is a dead letter, once. */
    public static final class RingSendAgainstDeath extends Race {
        private final Incarnation<Object> target = stage.actor(MailboxConfig.ring(1, OverflowPolicy.DROP));

        @Override
        void one() {
            target.ref.send("last");
        }

        @Override
        void other() {
            target.body();
        }

        @Override
        void check() {
            assertEquals(1, deadLetters.get());
        }
    }

    /** The watch fires once. */
    public static final class WatchAgainstDeath extends Race {
        private final Incarnation<Object> target = stage.actor();

        @Override
        void one() {
            survivor.actor().watch(target.ref);
        }

        @Override
        void other() {
            target.body();
        }

        @Override
        void check() {
            List<ExitReason> notices = Stage.noticesOf(survivor);
            assertTrue(notices.equals(List.of(Exits.NORMAL)) || notices.equals(List.of(Exits.NO_ACTOR)));
        }
    }

    /** The watch fires once, for one incarnation or the next, and never finds the ref down. */
    public static final class WatchAgainstRestart extends Race {
        private final Slot<Object> slot = new Slot<>(stage.system, "child", "child", null);
        private final Incarnation<Object> first = stage.startIn(slot);

        @Override
        void one() {
            survivor.actor().watch(slot.ref());
        }

        @Override
        void other() {
            first.body();
        }

        @Override
        void check() {
            stage.startIn(slot).body();
            assertEquals(List.of(Exits.NORMAL), Stage.noticesOf(survivor));
        }
    }

    /** The link fires once. */
    public static final class LinkAgainstDeath extends Race {
        private final Incarnation<Object> target = stage.actor();

        @Override
        void one() {
            survivor.actor().link(target.ref);
        }

        @Override
        void other() {
            target.body();
        }

        @Override
        void check() {
            List<ExitReason> notices = Stage.noticesOf(survivor);
            assertTrue(notices.equals(List.of(Exits.NORMAL)) || notices.equals(List.of(Exits.NO_ACTOR)));
        }
    }

    /** The ref goes down, and its backlog is a dead letter. */
    public static final class RetireAgainstDeath extends Race {
        private final Slot<Object> slot = new Slot<>(stage.system, "child", "child", null);
        private final Incarnation<Object> first = stage.startIn(slot);

        public RetireAgainstDeath() {
            slot.ref().send("backlog");
        }

        @Override
        void one() {
            slot.retire();
        }

        @Override
        void other() {
            first.body();
        }

        @Override
        void check() {
            assertTrue(slot.ref().isDown());
            assertEquals(1, deadLetters.get());
        }
    }

    /** No notice is left. */
    public static final class UnlinkAgainstDeath extends Race {
        private final Incarnation<Object> target = stage.actor();

        @Override
        void one() {
            survivor.actor().link(target.ref);
            survivor.actor().unlink(target.ref);
        }

        @Override
        void other() {
            target.body();
        }

        @Override
        void check() {
            assertEquals(List.of(), Stage.noticesOf(survivor));
        }
    }

    /** A link to an incarnation that never runs does not give its predecessor's reason. */
    public static final class LinkAgainstCallingOff extends Race {
        private final Slot<Object> slot = new Slot<>(stage.system, "child", "child", null);
        private final Incarnation<Object> first = stage.startIn(slot);

        public LinkAgainstCallingOff() {
            first.body();
        }

        @Override
        void one() {
            survivor.actor().link(slot.ref());
        }

        @Override
        void other() {
            survivor.actor().link(slot.ref());
            slot.retire();
        }

        @Override
        void check() {
            assertEquals(Set.of(Exits.NO_ACTOR), new HashSet<>(Stage.noticesOf(survivor)));
        }
    }

    /** The reply is the answer or a dead letter. */
    public static final class ReplyAgainstTimeout extends Race {
        private final Reply<String> reply = new Reply<>(stage.actor().ref, survivor);
        private boolean timedOut;

        @Override
        void one() {
            reply.send("answer");
        }

        @Override
        void other() {
            timedOut = reply.giveUp(AskException.Reason.TIMEOUT, null);
        }

        @Override
        void check() {
            assertEquals(timedOut ? 1 : 0, deadLetters.get());
            if (!timedOut) {
                assertEquals("answer", reply.result());
            }
        }
    }
}
