package dev.weft.channel.internal;

import dev.weft.fiber.internal.Task;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.WaitingStrand;

/** A strand that waits for one channel's next message. */
public final class WaitingReceiver extends WaitingStrand {
    private final Conduit<?> conduit;
    public final Receipt receipt = new Receipt(this);

    public WaitingReceiver(Task task, long deadline, Conduit<?> conduit) {
        super(task, deadline);
        this.conduit = conduit;
    }

    /** The receipt is empty if the channel has ended or the time is up. */
    public static Receipt receive(Conduit<?> conduit, long nanos) throws InterruptedException {
        Task self = Task.current();
        WaitingReceiver receiver = new WaitingReceiver(self, self.deadlineIn(nanos), conduit);
        return receiver.join() ? await(receiver) : receiver.receipt;
    }

    /** False if there is no need to wait. */
    public boolean join() {
        return conduit.takeOrJoin(receipt);
    }

    /** For one that has joined. */
    public static Receipt await(WaitingReceiver receiver) throws InterruptedException {
        do {
            while (receiver.mustPark()) {
                if (!Continuation.suspend()) {
                    receiver.block();
                }
            }
            if (!receiver.conclude()) {
                return Receipt.EMPTY;
            }
            if (receiver.receipt.isFilled()) {
                break;
            }
            receiver = new WaitingReceiver(receiver.task, receiver.deadline, receiver.conduit);
        } while (receiver.join());
        return receiver.receipt;
    }

    @Override
    protected void leave() {
        conduit.leave(receipt);
    }

    @Override
    public String describe() {
        return "a message from " + conduit;
    }
}
