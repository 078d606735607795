package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import dev.weft.remote.codec.Layout;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/**
 * The frames with which two nodes agree on a version and prove that they share the secret. A proof covers its sender's
 * role and both greetings, each with a fresh nonce, so it can be neither replayed nor reflected.
 */
final class Handshake {
    static final int VERSION = 1;

    private static final int OLDEST_VERSION = 1;
    private static final byte[] MAGIC = {'W', 'E', 'F', 'T'};
    private static final int NONCE_BYTES = 32;
    private static final long SHORTEST_TIMEOUT = TimeUnit.MILLISECONDS.toNanos(50);

    /**
     * What a node tells a peer that has proved itself.
     *
     * @param lost the serial of its last session with that peer, if that has ended
     */
    record Terms(long failureTimeout, long lost, List<Layout> layouts) {
        static Terms read(Input in) {
            return new Terms(
                    Math.max(SHORTEST_TIMEOUT, in.readVarLong(true)), in.readVarLong(true), Layout.readAll(in));
        }

        byte[] frame() {
            return Frame.TERMS.of(out -> {
                out.writeVarLong(failureTimeout, true);
                out.writeVarLong(lost, true);
                Layout.writeAll(out, layouts);
            });
        }
    }

    final byte[] hello;

    private final @Nullable SecretKey secret;
    private final boolean dialled;
    private byte @Nullable [] theirHello;

    Handshake(Switchboard node, boolean dialled) {
        this.dialled = dialled;
        secret = node.settings.secret();
        byte[] nonce = new byte[NONCE_BYTES];
        node.random.nextBytes(nonce);
        hello = Frame.HELLO.of(out -> {
            out.writeBytes(MAGIC);
            out.writeVarInt(OLDEST_VERSION, true);
            out.writeVarInt(VERSION, true);
            out.writeBytes(nonce);
            node.id.write(out);
        });
    }

    /** Gives who the peer says that it is. A later version may add to the greeting. */
    NodeId readHello(Input in) {
        theirHello = Arrays.copyOfRange(in.getBuffer(), in.position(), in.limit());
        if (!Arrays.equals(in.readBytes(MAGIC.length), MAGIC)) {
            throw new Violation("it is no Weft node");
        }
        int oldest = in.readVarInt(true);
        int newest = in.readVarInt(true);
        if (oldest > VERSION || newest < OLDEST_VERSION) {
            throw new Violation("one node speaks the protocol versions " + oldest + " to " + newest + ", and the other "
                    + OLDEST_VERSION + " to " + VERSION);
        }
        in.skip(NONCE_BYTES);
        return NodeId.read(in);
    }

    byte[] proof() {
        return Frame.PROOF.of(out -> out.writeBytes(proofOf(dialled)));
    }

    void checkProof(Input in) {
        byte[] given = in.readBytes(in.limit() - in.position());
        if (!MessageDigest.isEqual(proofOf(!dialled), given)) {
            throw new Violation(
                    (secret == null) == (given.length == 0)
                            ? "the nodes have different secrets"
                            : "only one of the nodes has a secret");
        }
    }

    private byte[] proofOf(boolean dialler) {
        if (secret == null) {
            return new byte[0];
        }
        byte[] ours = Arrays.copyOfRange(hello, Integer.BYTES + 1, hello.length);
        byte[] theirs = Objects.requireNonNull(theirHello);
        try {
            Mac mac = Mac.getInstance(secret.getAlgorithm());
            mac.init(secret);
            mac.update((byte) (dialler ? 1 : 2));
            mac.update(MessageDigest.getInstance("SHA-256").digest(dialled ? ours : theirs));
            return mac.doFinal(dialled ? theirs : ours);
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
