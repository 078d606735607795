package dev.weft.actor;

import dev.weft.actor.internal.SocketOwner;
import dev.weft.fiber.internal.Latch;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.Owner.Loss;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sockets of one incarnation, and their way into its mailbox. Together they keep at most a window of messages
 * unreceived, which bounds an unbounded mailbox too, and leaves half of a small one to other senders.
 */
final class OwnedSockets implements SocketOwner {
    private static final int WIDEST_WINDOW = 32;

    private final Incarnation<?> owner;

    // Guarded by this object's lock.
    private final Set<Owned> sockets = new LinkedHashSet<>(2);
    private final Deque<Latch> waiting = new ArrayDeque<>(0);
    private int unreceived;

    OwnedSockets(Incarnation<?> owner) {
        this.owner = owner;
    }

    @Override
    public synchronized boolean tryOwn(Owned socket) {
        if (owner.isEnding()) {
            return false;
        }
        sockets.add(socket);
        return true;
    }

    @Override
    public synchronized void disown(Owned socket) {
        sockets.remove(socket);
    }

    void closeAll() {
        snapshot().forEach(socket -> socket.onEndOf(this));
        for (Latch turn = admitNext(); turn != null; turn = admitNext()) {
            turn.open();
        }
    }

    private synchronized List<Owned> snapshot() {
        return List.copyOf(sockets);
    }

    @Override
    public boolean displaces() {
        return owner.ref.mailbox.displaces();
    }

    @Override
    public void deliver(Object message) throws InterruptedException {
        Delivery delivery = new Delivery(owner.ref.checked(message));
        Latch turn = queueUp();
        try {
            if (turn != null) {
                turn.await();
            }
        } catch (InterruptedException stopped) {
            jumpQueue(turn);
            Overflow.commit(owner.ref.mailbox, delivery);
            throw stopped;
        }
        Overflow.commit(owner.ref.mailbox, delivery);
    }

    /** Null if the caller has been admitted at once. */
    private synchronized @Nullable Latch queueUp() {
        if (waiting.isEmpty() && hasRoom()) {
            unreceived++;
            return null;
        }
        Latch turn = new Latch("room in the mailbox of " + owner);
        waiting.add(turn);
        return turn;
    }

    private synchronized void jumpQueue(@Nullable Latch turn) {
        if (waiting.remove(turn)) {
            unreceived++;
        }
    }

    private synchronized @Nullable Latch admitNext() {
        if (waiting.isEmpty() || !hasRoom()) {
            return null;
        }
        unreceived++;
        return waiting.remove();
    }

    private boolean hasRoom() {
        return unreceived < Math.max(1, Math.min(WIDEST_WINDOW, owner.ref.mailbox.capacity() / 2)) || owner.isEnding();
    }

    @Override
    public void kill() {
        owner.kill();
    }

    @Override
    public String toString() {
        return owner.toString();
    }

    private final class Delivery extends Envelope {
        Delivery(Object message) {
            super(message, null);
        }

        /** It goes with its socket, or a successor would take it for the data of a new one. */
        @Override
        boolean isWithdrawn() {
            return owner.isEnding();
        }

        @Override
        void onReceived() {
            Latch turn;
            synchronized (OwnedSockets.this) {
                unreceived--;
                turn = admitNext();
            }
            if (turn != null) {
                turn.open();
            }
        }

        @Override
        void onLost(Loss loss) {
            onReceived();
        }
    }
}
