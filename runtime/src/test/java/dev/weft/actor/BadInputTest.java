package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends ActorSuite {
    private static void refused(Step step, Class<? extends Throwable> type, String... words) {
        assertThat(thrownBy(step)).isInstanceOf(type).hasMessageContainingAll(words);
    }

    @Test
    void aNullMessage() throws Exception {
        run(self -> {
            ActorRef<Object> ref = self.self();
            List<Step> sends = List.of(
                    () -> ref.send(null),
                    () -> ref.trySend(null),
                    () -> ref.ask(reply -> null, LONG),
                    () -> ref.askAsync(reply -> null, LONG).cancel(false));
            for (Step send : sends) {
                refused(send, NullPointerException.class, "message", "script", "null");
            }
            assertThat(self.drain()).isEmpty();
        });
        assertThat(deadLetters).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -2})
    void aMailboxSize(int size) {
        refused(
                () -> spawn(new MailboxConfig(size, OverflowPolicy.DROP), self -> {}),
                IllegalArgumentException.class,
                "size",
                "is " + size);
        refused(
                () -> spawn(MailboxConfig.ring(size, OverflowPolicy.DROP), self -> {}),
                IllegalArgumentException.class,
                "size",
                "is " + size);
    }

    @Test
    void aNameInUse() {
        Script holder = mortal();
        Script rival = mortal();
        holder.register("name");
        refused(() -> rival.register("name"), IllegalStateException.class, "\"name\"", "in use");
        end(rival, "end");
        assertThat(system.lookup("name")).contains(holder.ref());
    }

    @Test
    void aSecondSpawn() throws Exception {
        Script actor = mortal();
        ActorRef<Object> ref = actor.ref();
        trapping(self -> {
                    List<Step> spawns = List.of(
                            () -> start(actor),
                            actor::spawn,
                            () -> self.spawnLinked(actor),
                            () -> self.spawnWatched(actor));
                    for (Step spawn : spawns) {
                        refused(spawn, IllegalStateException.class, "already been spawned");
                    }
                    assertThat(actor.ref()).isSameAs(ref);
                    end(actor, "end");
                    assertThat(self.drain()).isEmpty();
                })
                .join();
        refused(() -> start(actor), IllegalStateException.class, "already been spawned");
        assertThat(actor.get()).isEqualTo("done");
    }

    @Test
    void aReceiveFromOutside() throws Exception {
        Script actor = spawn(self -> {
            gate.pass();
            assertThat(self.drain()).containsExactly("kept");
        });
        actor.ref().send("kept");
        List<Step> calls = List.of(
                actor::receive,
                actor::tryReceive,
                () -> actor.receive(LONG),
                () -> actor.receive(String.class),
                () -> actor.receive(LONG, String.class),
                () -> actor.startTimer("key", "tick", Duration.ZERO));
        for (Step call : calls) {
            refused(call, IllegalStateException.class, "outside");
            run(self -> refused(call, IllegalStateException.class, "outside"));
        }
        gate.open();
        actor.join();
    }

    @Test
    void aSpawnOnAClosedSystem() throws Exception {
        system.close();
        Script actor = new Script(self -> {});
        refused(() -> start(actor), IllegalStateException.class, "system \"test\"", "closed");
        refused(actor::ref, IllegalStateException.class, "not been spawned");
        use(ActorSystem.builder("other"));
        assertThat(start(actor).get()).isEqualTo("done");
    }

    @Test
    void aNullActor() {
        refused(() -> start(null), NullPointerException.class, "the actor must not be null");
    }

    @Test
    void anUnwatchOfAnothersWatch() throws Exception {
        Script target = mortal();
        Object foreign = mortal().watch(target.ref());
        run(self -> {
            Object own = self.watch(target.ref(), exit -> "ended");
            refused(() -> self.unwatch(target.ref(), foreign), IllegalArgumentException.class, "is not a watch");
            refused(() -> self.unwatch(self.ref(), own), IllegalArgumentException.class, "is not a watch");
            end(target, "end");
            assertThat(self.drain()).containsExactly("ended");
        });
    }
}
