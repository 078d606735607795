package dev.weft.channel.internal;

import dev.weft.fiber.internal.Task;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.WaitingStrand;

/** A strand that waits for one channel's next message. */
public final class WaitingReceiver extends WaitingStrand {
    private final Conduit<?> conduit;
    public final Receipt receipt = new Receipt(this);

    private WaitingReceiver(Task task, long deadline, Conduit<?> conduit) {
        super(task, deadline);
        this.conduit = conduit;
    }

    /** A fiber that waits on one channel again and again keeps its waiter. */
    public static WaitingReceiver of(Task task, long deadline, Conduit<?> conduit) {
        if (deadline == Task.NEVER
                && task.formerBlocker() instanceof WaitingReceiver former
                && former.conduit == conduit
                && former.isReusable()) {
            former.receipt.message = null;
            former.renew();
            return former;
        }
        return new WaitingReceiver(task, deadline, conduit);
    }

    /** The receipt is empty if the channel has ended or the time is up. */
    public static Receipt receive(Conduit<?> conduit, long nanos) throws InterruptedException {
        Task self = Task.current();
        WaitingReceiver receiver = of(self, self.deadlineIn(nanos), conduit);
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
