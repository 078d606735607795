package dev.weft.actor;

import dev.weft.actor.internal.SocketOwner;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.Owner.Loss;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The sockets of one incarnation, and their way into its mailbox. */
final class OwnedSockets implements SocketOwner {
    private final Incarnation<?> owner;
    private final Set<Owned> sockets = new LinkedHashSet<>(2);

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
    }

    private synchronized List<Owned> snapshot() {
        return List.copyOf(sockets);
    }

    @Override
    public int mailboxCapacity() {
        return owner.ref.mailbox.capacity();
    }

    @Override
    public void deliver(Object message, Receipt receipt) {
        Overflow.commit(owner.ref.mailbox, new Envelope(owner.ref.checked(message)) {
            @Override
            boolean isWithdrawn() {
                return receipt.isWithdrawn();
            }

            @Override
            void onReceived() {
                receipt.onReceived();
            }

            @Override
            void onLost(Loss loss) {
                receipt.onLost();
            }
        });
    }

    @Override
    public String toString() {
        return owner.toString();
    }
}
