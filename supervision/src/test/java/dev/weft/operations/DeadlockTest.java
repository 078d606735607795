package dev.weft.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.ActorSnapshot.State;
import dev.weft.actor.Dump;
import dev.weft.behavior.Pool;
import dev.weft.behavior.Routing;
import dev.weft.channel.Channels.OverflowPolicy;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DeadlockTest extends OperationsSuite {
    private Dump awaitDeadlock() {
        return until(system::dump, dump -> !dump.deadlocks().isEmpty());
    }

    @Test
    void namesTwoActorsThatAskEachOtherAndNotWhoWaitsBehindThem() {
        ActorRef<Object> a = spawn("a");
        ActorRef<Object> b = system.spawnThread(new Puppet("b"));
        ActorRef<Object> bystander = spawn("bystander");
        act(a, self -> ask(b, other -> ask(a, never -> true)));
        awaitDeadlock();
        act(bystander, self -> ping(a));
        until(() -> awaitState(bystander, State.WAITING), seen -> seen.awaited() == a);

        Dump dump = awaitDeadlock();

        assertThat(dump.deadlocks()).hasSize(1);
        assertThat(dump.deadlocks().get(0))
                .extracting(ActorSnapshot::path, ActorSnapshot::waitsFor, ActorSnapshot::mailboxDepth)
                .containsExactlyInAnyOrder(
                        tuple("a", "a reply from actor \"b\"", 2), tuple("b", "a reply from actor \"a\"", 0));
        assertThat(dump.deadlocks().get(0))
                .allSatisfy(member -> assertThat(member.stack().toString()).contains("DeadlockTest.java"));
        assertThat(dump.toString()).containsPattern("Deadlock: .*\"a\" waits for a reply from actor \"b\"");
        assertThat(dump.toMermaid().lines())
                .filteredOn(line -> line.contains("-. deadlock .->"))
                .hasSize(2);
        assertThat(dump.toMermaid().lines())
                .filteredOn(line -> line.contains("-. waits .->"))
                .hasSize(1);
        assertThat(dump.filter(actor -> actor.ref() == b).deadlocks()).hasSize(1);
        assertThat(dump.filter(actor -> actor.ref() == bystander).deadlocks()).isEmpty();
    }

    @Test
    void namesACycleOfBlockedSendsAndAnAsk() {
        ActorRef<Object> a = spawn("a", 1, OverflowPolicy.BLOCK);
        ActorRef<Object> b = spawn("b", 1, OverflowPolicy.BLOCK);
        ActorRef<Object> c = spawn("c");
        act(a, first -> {
            act(
                    b,
                    second -> ask(c, third -> {
                        a.send(1);
                        a.send(2);
                        return true;
                    }));
            b.send(1);
            b.send(2);
        });

        assertThat(awaitDeadlock().deadlocks().get(0))
                .extracting(ActorSnapshot::path, ActorSnapshot::awaited)
                .containsExactlyInAnyOrder(tuple("a", b), tuple("b", c), tuple("c", a));
    }

    @Test
    void followsARequestThroughAPool() {
        ActorRef<Object> pool = system.spawn(new Pool<>(child("worker"), 1, Routing.roundRobin()));
        ActorRef<Object> client = spawn("client");
        act(client, self -> ask(pool, worker -> ask(client, never -> true)));

        assertThat(awaitDeadlock().deadlocks().get(0))
                .hasSize(2)
                .anyMatch(member -> member.path().contains("worker"));
    }

    @Test
    void actorsThatTakeTurnsAtAskingEachOtherAreNeverDeadlocked() {
        ActorRef<Object> a = spawn("a");
        ActorRef<Object> b = spawn("b");
        for (int i = 0; i < 1_000; i++) {
            spawn("between them in time");
        }
        AtomicInteger turns = new AtomicInteger();
        act(a, turn(b, turns));

        for (int dumps = 0; dumps < 100 || turns.get() < 10_000; dumps++) {
            assertThat(system.dump().deadlocks()).isEmpty();
        }
    }

    private Puppet.Act turn(ActorRef<Object> other, AtomicInteger turns) {
        return self -> {
            ping(other);
            turns.incrementAndGet();
            if (!gate.isDone()) {
                act(other, turn(self.ref(), turns));
            }
        };
    }
}
