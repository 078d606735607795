package dev.weft.cluster.chaos;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.cluster.Lease;
import dev.weft.cluster.chaos.Event.Access;
import dev.weft.cluster.chaos.Event.Began;
import dev.weft.cluster.chaos.Event.Ended;
import dev.weft.cluster.chaos.Event.Life;
import dev.weft.cluster.chaos.Event.Receipt;
import dev.weft.cluster.chaos.Event.Stamp;
import dev.weft.cluster.chaos.Event.Use;
import dev.weft.fiber.Fiber;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The entity and the singleton. It loads its count once and writes it after each message, so two owners would lose updates. It
 * never looks at its lease before a write, and saves once more as it ends, so one that was paused is sure to try a stale write.
 */
final class Counter extends BasicActor<Counter.Add, Void> {
    record Add(Stamp stamp, @Nullable ReplyTo<Receipt> reply) {}

    private static final AtomicInteger LIVES = new AtomicInteger();
    private static final long LINGER_MILLIS = 1_500;

    private final Uplink uplink;
    private final Future<?> leave;
    private final Lease lease;
    private final Life life;
    private long count;

    Counter(Uplink uplink, Future<?> leave, Lease lease) {
        this.uplink = uplink;
        this.leave = leave;
        this.lease = lease;
        life = new Life(uplink.node, LIVES.incrementAndGet(), Integer.parseInt(lease.key()), lease.token());
    }

    @Override
    protected Void doRun() throws InterruptedException, ExecutionException {
        uplink.report(new Began(life, System.nanoTime()));
        try {
            count = store(Use.LOAD, null);
            return serve();
        } catch (InterruptedException stopped) {
            linger();
            throw stopped;
        } finally {
            uplink.report(new Ended(life, System.nanoTime(), lease.isHeld()));
        }
    }

    /** Gives a successor that would not wait the time to show it. Not in a leave, since that is timed. */
    private void linger() throws InterruptedException {
        if (lease.isHeld() && !leave.isDone()) {
            Fiber.sleep(LINGER_MILLIS);
        }
    }

    private Void serve() throws InterruptedException, ExecutionException {
        try {
            while (true) {
                Add add = receive();
                count++;
                store(Use.ADD, add.stamp);
                if (add.reply != null) {
                    add.reply.send(new Receipt(life, count));
                }
            }
        } finally {
            Future<?> unused = uplink.request(new Access(life, Use.SAVE, count, null)); // a killed actor cannot wait
        }
    }

    private long store(Use use, @Nullable Stamp stamp) throws InterruptedException, ExecutionException {
        Store.Reply reply = Fiber.await(uplink.request(new Access(life, use, count, stamp)));
        if (!reply.accepted()) {
            throw new IllegalStateException("the store refuses " + life);
        }
        return reply.value();
    }
}
