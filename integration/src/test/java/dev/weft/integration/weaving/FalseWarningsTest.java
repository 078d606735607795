package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.weaver.FolderWeaver;
import dev.weft.weaver.Warning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One {@code Runnable} on the path of a call that never waits can get it woven, and its callers warned. */
class FalseWarningsTest {
    private static final String SOURCE = """
            import dev.weft.actor.*;
            import dev.weft.agent.*;
            import dev.weft.channel.*;
            import dev.weft.io.*;
            import dev.weft.ring.*;
            class A {
                synchronized void waits(TcpListener listener) { listener.close(); }
                synchronized void waits(Endpoint any) { any.close(); }
                synchronized void rings(Ring<int[]> ring, RingBuilder<int[]> builder, RingConsumer consumer) {
                    builder.start();
                    ring.publish(ring.tryClaim());
                    ring.publish(0, ring.tryClaim(2));
                    consumer.halt();
                    consumer.resume();
                    ring.halt();
                }
                synchronized void channels(Channel<String> channel, IntChannel ints) {
                    Channels.map(Channels.<String>newChannel(1), String::length);
                    channel.trySend("");
                    ints.trySend(1);
                    channel.close();
                }
                synchronized void actors(ActorRef<String> actor, ReplyTo<String> reply) {
                    actor.trySend("");
                    actor.post("");
                    actor.stop();
                    actor.kill();
                    reply.send("");
                }
                synchronized void spawns(ActorSystem system, Actor<String, ?> actor) {
                    actor.unwatch(actor.spawn(), actor.watch(system.spawn(actor)));
                    actor.link(actor.spawnLinked(actor));
                }
                synchronized void agents(DynamicCompositeAgent all) {
                    AgentRunner.start(all, IdleStrategy.parking()).wake();
                    all.add(() -> 0);
                }
                synchronized void sockets(TcpSocket socket, ActorRef<String> actor) {
                    socket.handTo(actor);
                    socket.deliverTo(actor, Framing.lines(1), line -> "");
                    socket.close();
                }
                synchronized void tries(IntChannel ints, ReceivePort<String> in, SendPort<String> out, Ring<int[]> ring) {
                    ints.tryReceive();
                    in.tryReceive();
                    out.trySend("");
                    ring.tryPublish((event, message) -> {}, "");
                    ring.tryPublishAll((event, message) -> {}, java.util.List.of());
                }
                synchronized void tries(BasicActor<Object, ?> actor, dev.weft.fiber.FiberLocal<String> local) throws Exception {
                    actor.tryReceive();
                    actor.startTimer("", "", java.time.Duration.ZERO);
                    actor.startRepeatingTimer("", "", java.time.Duration.ZERO);
                    actor.cancelTimer("");
                    actor.ref().askAsync(reply -> reply, java.time.Duration.ZERO);
                    local.get();
                    dev.weft.fiber.Strand.yieldNow();
                }
                synchronized void closes(dev.weft.fiber.Scheduler scheduler) { scheduler.close(); }
            }""";

    @Test
    void onlyTheCallsOfWeftThatCanWaitAreWarnedOf(@TempDir Path temp) throws IOException {
        Build build = Build.of(temp, Map.of("A", SOURCE));

        assertThat(FolderWeaver.weave(build.classes(), Build.WEFT).warnings())
                .extracting(Warning::message)
                .extracting(message -> message.substring(0, message.indexOf(": ")))
                .containsExactly("A.waits(A.java:7)", "A.waits(A.java:8)");
    }
}
