package dev.weft.remote.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.remote.Power;
import dev.weft.remote.protocol.MemoryNode.Keeper;
import dev.weft.remote.protocol.MemoryNode.Request;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Feeds a node damaged copies of the recorded frames, beside a good peer. Its arguments are a seed and a count. */
final class Fuzzer {
    private static final Logger WEFT = Logger.getLogger("dev.weft");
    private static final int HEADER = Integer.BYTES + 1;
    private static final int STRING = 1;
    private static final int LIST = 47;
    private static final int[] LENGTHS = {-1, Integer.MAX_VALUE, Integer.MAX_VALUE - 8, 1 << 28, 1 << 24, 100_000, 0};

    private final MemoryNetwork network;
    private final MemoryNode node;
    private final Random random;
    private final Recording recording;
    private final AtomicInteger delivered = new AtomicInteger();
    private final AtomicInteger unreadable = new AtomicInteger();

    private MemoryNetwork.End wire;
    private int connections;

    private Fuzzer(MemoryNetwork network, MemoryNode node, Recording recording, long seed) {
        this.network = network;
        this.node = node;
        this.recording = recording;
        random = new Random(seed);
    }

    public static void main(String[] args) throws Exception {
        WEFT.setLevel(Level.OFF);
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        try (MemoryNetwork network = new MemoryNetwork();
                MemoryNode node = MemoryNode.start(network, 1, Power.LINK);
                MemoryNode good = MemoryNode.start(network, 3)) {
            new Fuzzer(network, node, Recording.ofVersion(1), Long.parseLong(args[0]))
                    .run(good, Integer.parseInt(args[1]));
        }
    }

    private void run(MemoryNode good, int rounds) throws Exception {
        node.expose("keeper").handler = message -> delivered.incrementAndGet();
        Keeper server = node.expose("server");
        server.handler = message -> {
            if (message instanceof Request request) { // all keys are the same here, so others come too
                request.reply().send("fine");
            }
        };
        node.system.onDeadLetter(
                letter -> unreadable.addAndGet(letter.reason() == DeadLetter.Reason.UNREADABLE ? 1 : 0));
        ActorRef<Object> far = good.lookup(node, "server");

        refuseHugeContainers();
        declareTooMuch();
        List<byte[]> frames = recording.frames();
        for (int round = 0; round < rounds; round++) {
            if (wire.closed || round % 200 == 0) {
                connect(random.nextInt(4) == 0);
            }
            for (int i = 0; i < 4; i++) {
                writeInPieces(damaged(frames.get(random.nextInt(frames.size())), frames));
            }
            network.sync();
            if (round % 100 == 0) {
                assertThat(far.<Object>ask(Request::new, MemoryNode.LONG)).isEqualTo("fine");
                network.fromDiallers.clear();
            }
        }
        System.out.println(delivered + " " + unreadable + " " + connections);
    }

    /** A string, arrays of bytes, longs and objects, a list and two maps are each refused. */
    private void refuseHugeContainers() throws Exception {
        connect(false);
        for (int type : new int[] {STRING, 11, 15, 45, LIST, 49, 56}) {
            int before = unreadable.get();
            message(out -> {
                out.writeVarInt(type, true);
                if (type == STRING) {
                    out.writeVarIntFlag(true, 1 << 28, true);
                } else {
                    out.writeVarInt(1 << 28, true);
                }
            });
            assertThat(unreadable).as("refusals after type %d", type).hasValue(before + 1);
        }
    }

    /** Every type of the protocol, and each of the peer's, with a length that it does not hold. And lists in lists. */
    private void declareTooMuch() throws Exception {
        connect(false);
        for (int type = 1; type < 90; type++) {
            for (int length : LENGTHS) {
                int id = type;
                message(out -> {
                    out.writeVarInt(id, true);
                    out.writeVarInt(length, true);
                });
                message(out -> {
                    out.writeVarInt(id, true);
                    out.writeVarIntFlag(true, length, true); // as a string's
                });
            }
        }
        for (int depth : new int[] {60, 50_000}) {
            message(out -> {
                for (int i = 0; i < depth; i++) {
                    out.writeVarInt(LIST, true);
                    out.writeVarInt(depth == 60 ? 240_000 : 1, true);
                }
                out.writeBytes(new byte[depth == 60 ? 250_000 : 1]);
            });
        }
        assertThat(wire.closed).isFalse();
    }

    private void message(Consumer<Output> value) throws Exception {
        wire.write(Frame.MESSAGE.of(out -> {
            new ActorId(1, 1).write(out);
            out.writeShort(0);
            value.accept(out);
        }));
        network.sync();
    }

    private void connect(boolean badly) {
        if (wire != null) {
            wire.close();
        }
        wire = network.connect(node.switchboard.address());
        List<byte[]> handshake = recording.step("connect");
        int bad = badly ? random.nextInt(handshake.size()) : -1;
        for (int i = 0; i < handshake.size(); i++) {
            byte[] frame = handshake.get(i).clone();
            if (i == 0) {
                littleEndian(frame).putLong(frame.length - Long.BYTES, 10 + connections++); // a new incarnation
            }
            wire.write(i == bad ? damaged(frame, handshake) : frame);
        }
    }

    private byte[] damaged(byte[] frame, List<byte[]> others) {
        byte[] bytes = frame.clone();
        for (int left = 1 + random.nextInt(2); left > 0; left--) {
            // Mostly past the address of a message, so that the damage reaches the decoder.
            int from = Math.min(bytes.length - 1, random.nextInt(8) == 0 ? Integer.BYTES : HEADER + 11);
            int at = random.nextInt(from, bytes.length);
            Output out = new Output(bytes.length, -1);
            out.writeBytes(bytes, 0, at);
            byte[] other = others.get(random.nextInt(others.size()));
            switch (random.nextInt(6)) {
                case 0 -> out.writeByte(bytes[at] ^ (1 << random.nextInt(8)));
                case 1 -> out.writeByte(random.nextInt(90));
                case 2 -> out.writeVarInt(LENGTHS[random.nextInt(LENGTHS.length)], true);
                case 3 -> out.writeVarLong(random.nextLong() >> random.nextInt(64), true);
                case 4 ->
                    out.writeBytes(Arrays.copyOfRange(other, Math.min(other.length - 1, HEADER + 11), other.length));
                default -> out.writeByte(random.nextInt());
            }
            if (random.nextInt(8) > 0) {
                out.writeBytes(bytes, at + 1, bytes.length - at - 1);
            }
            bytes = out.toBytes();
        }
        int length = random.nextInt(300) == 0 ? random.nextInt() >> random.nextInt(32) : bytes.length - Integer.BYTES;
        littleEndian(bytes).putInt(0, length);
        return bytes;
    }

    private void writeInPieces(byte[] frame) {
        int cut = random.nextInt(frame.length);
        wire.write(Arrays.copyOf(frame, cut));
        wire.write(Arrays.copyOfRange(frame, cut, frame.length));
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
