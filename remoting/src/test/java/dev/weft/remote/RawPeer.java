package dev.weft.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A peer that follows the manual's page on the protocol, and shares no code with a node. */
final class RawPeer implements AutoCloseable {
    static final int HELLO = 0;
    static final int BYE = 1;
    static final int PROOF = 2;
    static final int TERMS = 3;
    static final int READY = 4;
    static final int HEARTBEAT = 6;
    static final int MESSAGE = 7;
    static final int CREDIT = 8;
    static final int REPLY = 9;

    static final int STRING = 1;

    /** The number and the key of an actor. */
    record Target(long number, long key) {
        void write(Output out) {
            out.writeVarLong(number, true);
            out.writeLong(key);
        }
    }

    private final Socket socket;
    private byte[] ours;
    private byte[] theirs;

    RawPeer(Node node) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), node.boundPort());
        socket.setSoTimeout(30_000);
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    byte[] send(int kind, Consumer<Output> writer) throws IOException {
        Output body = new Output(64, -1);
        writer.accept(body);
        Output frame = new Output(body.position() + 5);
        frame.writeInt(body.position() + 1);
        frame.writeByte(kind);
        frame.writeBytes(body.toBytes());
        write(frame.toBytes());
        return body.toBytes();
    }

    Input expect(int kind) throws IOException {
        int length = new Input(socket.getInputStream().readNBytes(4)).readInt();
        int found = socket.getInputStream().read();
        byte[] body = socket.getInputStream().readNBytes(length - 1);
        if (found == HEARTBEAT || found == CREDIT) {
            return expect(kind);
        }
        assertThat(found).as("the kind of %s", new String(body, US_ASCII)).isEqualTo(kind);
        return new Input(body);
    }

    /** Gives the reason. */
    String expectBye() throws IOException {
        return expect(BYE).readString();
    }

    /** As the greatest incarnation, which is the chooser. */
    void greet(int oldest, int newest) throws IOException {
        ours = send(HELLO, out -> {
            out.writeBytes("WEFT".getBytes(US_ASCII));
            out.writeVarInt(oldest, true);
            out.writeVarInt(newest, true);
            out.writeBytes(new byte[32]);
            out.writeString("127.0.0.1");
            out.writeVarInt(socket.getLocalPort(), true);
            out.writeLong(Long.MAX_VALUE);
        });
    }

    void hearGreeting() throws IOException {
        theirs = expect(HELLO).getBuffer();
    }

    byte[] proof(String secret, int role) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
        mac.update((byte) role);
        mac.update(MessageDigest.getInstance("SHA-256").digest(ours));
        return mac.doFinal(theirs);
    }

    /** Declares one type, which is the look-up. */
    RawPeer shakeHands(String secret) throws IOException, GeneralSecurityException {
        greet(1, 7);
        hearGreeting();
        byte[] proof = proof(secret, 1);
        send(PROOF, out -> out.writeBytes(proof));
        assertThat(expect(PROOF).getBuffer()).isEqualTo(proof(secret, 2));
        expect(TERMS);
        send(TERMS, out -> {
            out.writeVarLong(10_000_000_000L, true);
            out.writeVarLong(0, true);
            out.writeVarInt(1, true);
            out.writeString("dev.weft.remote.protocol.Names$Lookup");
            out.writeByte(0);
            out.writeVarInt(2, true);
            out.writeString("name");
            out.writeString("reply");
        });
        send(READY, out -> out.writeVarLong(1, true));
        return this;
    }

    void message(Target to, Consumer<Output> value) throws IOException {
        send(MESSAGE, out -> {
            to.write(out);
            out.writeByte(0);
            out.writeVarLong(0, true);
            value.accept(out);
        });
    }

    void message(Target to, String text) throws IOException {
        message(to, out -> {
            out.writeVarInt(STRING, true);
            out.writeString(text);
        });
    }

    /** The reply also shows that the node has read all that was sent before. */
    Target lookup(String name) throws IOException {
        message(new Target(0, 0), out -> {
            out.writeVarInt(80, true);
            out.writeVarInt(STRING, true);
            out.writeString(name);
            out.writeVarInt(61, true);
            out.writeVarLong(1, true);
        });
        Input reply = expect(REPLY);
        assertThat(reply.readVarLong(true)).isEqualTo(1);
        assertThat(reply.readVarInt(true)).isGreaterThanOrEqualTo(80);
        assertThat(reply.readVarInt(true)).as("the type of a ref").isEqualTo(60);
        assertThat(reply.readBoolean()).isFalse();
        return new Target(reply.readVarLong(true), reply.readLong());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
