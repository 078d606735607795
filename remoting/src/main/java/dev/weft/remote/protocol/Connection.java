package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Log;
import dev.weft.remote.codec.Codec;
import dev.weft.remote.protocol.Handshake.Terms;
import dev.weft.remote.transport.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One wire, through its handshake and then in the service of a session. For the loop alone.
 *
 * <pre>
 * stage    waits for           then
 * HELLO    the greeting        the acceptor greets back; the dialler sends its proof
 * PROOF    the peer's proof    the acceptor sends its own; both send their terms
 * TERMS    the peer's terms    the chooser sends READY or DUPLICATE
 * CHOICE   one of those two    for the node that is not the chooser
 * OPEN     the session's frames
 * LEAVING  the peer's close    a close of our own could reset the wire, and lose what the peer has yet to read
 * CLOSED
 * </pre>
 */
final class Connection implements Wire.Listener {
    private enum Stage {
        HELLO,
        PROOF,
        TERMS,
        CHOICE,
        OPEN,
        LEAVING,
        CLOSED
    }

    /** Hears once how a dial has ended. */
    interface Caller {
        /** The node has proved itself. This connection or another serves its session, or is about to. */
        void onReached(NodeId peer);

        void onFailed(String reason, @Nullable Throwable cause);
    }

    private static final byte[] HEARTBEAT = Frame.HEARTBEAT.empty();
    private static final int LONGEST_REASON = 300;

    private final Switchboard node;
    private final boolean dialled;
    private final Handshake handshake;
    private final Framer framer = new Framer();
    private final Scheduler.Timer deadline;

    private Stage stage = Stage.HELLO;
    private @Nullable Caller caller;
    private @Nullable Wire wire;
    private @Nullable NodeId peer;
    private @Nullable Terms terms;
    private @Nullable Session session;
    private @Nullable Intake intake;
    private boolean peerHasLeft;

    /** @param caller null for a connection that was accepted */
    Connection(Switchboard node, @Nullable Caller caller) {
        this.node = node;
        this.caller = caller;
        dialled = caller != null;
        handshake = new Handshake(node, dialled);
        long timeout = node.settings.handshakeTimeout();
        deadline = node.after(timeout, () -> {
            if (stage.compareTo(Stage.OPEN) < 0) {
                close("the handshake took longer than " + TimeUnit.NANOSECONDS.toMillis(timeout) + " ms", null);
            }
        });
    }

    @Override
    public void onOpen(Wire opened) {
        wire = opened;
        if (stage == Stage.CLOSED) {
            opened.close();
        } else if (dialled) {
            send(List.of(handshake.hello));
        }
    }

    @Override
    public void onBytes(ByteBuffer bytes) {
        if (!isReading()) {
            return;
        }
        try {
            framer.add(bytes);
            for (Frame frame; isReading() && (frame = framer.next(frameLimit())) != null; ) {
                onFrame(frame);
            }
            if (session != null) {
                session.onHeard();
            }
        } catch (Violation violation) {
            close(Reports.explain(violation), null);
        } catch (RuntimeException broken) {
            close("a frame is broken: " + Reports.explain(broken), broken);
        }
    }

    private boolean isReading() {
        return stage != Stage.LEAVING && stage != Stage.CLOSED;
    }

    private int frameLimit() {
        return stage == Stage.HELLO || stage == Stage.PROOF ? Limits.EARLY_FRAME : node.settings.maxFrameBytes();
    }

    private void onFrame(Frame frame) {
        if (frame == Frame.BYE) {
            String reason = Codec.readText(input());
            peerHasLeft = reason.equals(Switchboard.CLOSED);
            end("it says " + Log.quote(reason), null);
        } else if (intake != null) {
            intake.onFrame(frame);
        } else if (frame == Frame.HELLO && stage == Stage.HELLO) {
            onHello(handshake.readHello(input()));
        } else if (frame == Frame.PROOF && stage == Stage.PROOF) {
            handshake.checkProof(input());
            stage = Stage.TERMS;
            byte[] ours = node.termsFor(peer()).frame();
            send(dialled ? List.of(ours) : List.of(handshake.proof(), ours));
        } else if (frame == Frame.TERMS && stage == Stage.TERMS) {
            onTerms(Terms.read(input()));
        } else if (frame == Frame.READY && stage == Stage.CHOICE) {
            follow(input().readVarLong(true));
        } else if (frame == Frame.DUPLICATE && stage == Stage.CHOICE) {
            retire();
        } else {
            throw new Violation(frame + " comes in place of " + stage);
        }
    }

    private void onHello(NodeId claimed) {
        peer = claimed;
        stage = Stage.PROOF;
        if (!dialled) {
            send(List.of(handshake.hello));
        }
        if (claimed.incarnation() == node.id.incarnation()) {
            retire(); // this node has dialled itself
        } else if (dialled) {
            send(List.of(handshake.proof()));
        }
    }

    private void onTerms(Terms theirs) {
        terms = theirs;
        stage = Stage.CHOICE;
        if (node.id.incarnation() > peer().incarnation()) {
            long serial = node.choose(peer(), theirs.lost());
            send(List.of(serial == 0 ? Frame.DUPLICATE.empty() : Frame.READY.of(serial)));
            follow(serial);
        }
    }

    private void follow(long serial) {
        Session chosen = stage == Stage.CHOICE && serial > 0 ? node.adopt(this, peer(), serial) : null;
        if (chosen == null) {
            retire();
            return;
        }
        deadline.cancel();
        stage = Stage.OPEN;
        session = chosen;
        intake = chosen.open(this, Objects.requireNonNull(terms), serial);
        terms = null;
        reportReached();
    }

    /** Ends a connection that is not needed. */
    private void retire() {
        reportReached();
        shut();
    }

    private void reportReached() {
        Caller told = caller;
        caller = null;
        if (told != null) {
            told.onReached(peer());
        }
    }

    private NodeId peer() {
        return Objects.requireNonNull(peer);
    }

    Input input() {
        return framer.body;
    }

    boolean isWritable() {
        return wire != null && wire.isWritable();
    }

    void send(List<byte[]> frames) {
        if (wire != null && stage != Stage.CLOSED) {
            frames.forEach(wire::write);
            wire.flush();
        }
    }

    /** Goes ahead of all that the session has queued. On a wire that is backed up, the data says as much. */
    void beat() {
        if (isWritable()) {
            send(List.of(HEARTBEAT));
        }
    }

    @Override
    public void onWritable() {
        if (session != null) {
            node.transport.execute(session::flush); // this may be inside a flush
        }
    }

    boolean isLeaving() {
        return stage == Stage.LEAVING;
    }

    /** Whether it has ended because the peer was closed, which is no fault. */
    boolean peerHasLeft() {
        return peerHasLeft;
    }

    void leave() {
        sayBye(Switchboard.CLOSED);
        stage = Stage.LEAVING;
    }

    /** Tells the peer why, if it is still there. */
    void close(String reason, @Nullable Throwable cause) {
        if (isReading()) {
            sayBye(reason);
            end(reason, cause);
        }
    }

    private void sayBye(String reason) {
        String cut = reason.substring(0, Math.min(reason.length(), LONGEST_REASON));
        send(List.of(Frame.BYE.of(out -> out.writeString(cut))));
    }

    @Override
    public void onClosed(@Nullable Throwable cause) {
        String hint = stage == Stage.HELLO ? ", before its greeting. Do both nodes have TLS, or neither?" : "";
        end(cause == null ? "the peer has closed the connection" + hint : Reports.explain(cause), cause);
    }

    private void end(String reason, @Nullable Throwable cause) {
        if (stage == Stage.CLOSED) {
            return;
        }
        Caller told = caller;
        caller = null;
        shut();
        if (session != null) {
            session.close(reason, cause);
        } else if (told != null) {
            told.onFailed(reason, cause);
        } else if (!node.isClosing()) {
            node.reports.limited("refused", () -> "A connection from " + wire + " was not admitted: " + reason);
        }
    }

    private void shut() {
        stage = Stage.CLOSED;
        deadline.cancel();
        if (wire != null) {
            wire.close();
        }
        node.onClosed(this);
    }
}
