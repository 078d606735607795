package dev.weft.remote.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.serializers.DefaultSerializers.StringBuilderSerializer;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.LifecycleMessage;
import dev.weft.actor.ReplyTo;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.Power;
import dev.weft.remote.Samples;
import dev.weft.remote.transport.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A node on a {@link MemoryNetwork}, whose incarnation, nonces and keys all come of one number. */
final class MemoryNode implements AutoCloseable {
    static final Duration LONG = Duration.ofSeconds(30);

    record Request(ReplyTo<Object> reply) {}

    /** Keeps all that it gets, and the reasons of exits. */
    static final class Keeper extends BasicActor<Object, Void> {
        final BlockingQueue<Object> kept = new LinkedBlockingQueue<>();
        volatile Consumer<Object> handler = kept::add;

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                if (message instanceof IllegalStateException crash) {
                    throw crash;
                }
                handler.accept(message);
            }
        }

        @Override
        protected Object handleLifecycleMessage(LifecycleMessage message) {
            return ((ExitMessage) message).reason();
        }

        Object next() throws InterruptedException {
            Object message = kept.poll(30, TimeUnit.SECONDS);
            assertThat(message).as("the next message").isNotNull();
            return message;
        }
    }

    final ActorSystem system;
    final Switchboard switchboard;

    private MemoryNode(ActorSystem system, Switchboard switchboard) {
        this.system = system;
        this.switchboard = switchboard;
    }

    static MemoryNode start(MemoryNetwork network, int number, Power... powers) {
        ActorSystem system = ActorSystem.create("memory");
        NodeAddress address = new NodeAddress("127.0.0.1", number);
        Transport transport = network.transportAt(address);
        long hour = TimeUnit.HOURS.toNanos(1);
        Switchboard switchboard = Switchboard.of(
                system,
                () -> number,
                transport,
                address,
                Switchboard.typesOf(
                        List.of(Samples.Card[].class, Request.class),
                        Map.of(StringBuilder.class, new StringBuilderSerializer())),
                new Settings(null, Set.of(powers), hour, hour, 1_000, 1_000, 1_000_000, 256 << 10, 8 << 20));
        transport.start(switchboard);
        return new MemoryNode(system, switchboard);
    }

    Keeper expose(String name) {
        Keeper keeper = new Keeper();
        switchboard.names.expose(name, system.spawn(keeper), Object.class);
        return keeper;
    }

    ActorRef<Object> lookup(MemoryNode home, String name) throws Exception {
        return switchboard
                .directory
                .lookup(home.switchboard.address(), name, Object.class, LONG)
                .orElseThrow();
    }

    @Override
    public void close() {
        switchboard.close();
        system.close();
    }
}
