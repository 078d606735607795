package dev.weft.bench.loom;

import com.softwaremill.jox.Channel;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TransferQueue;

/** {@link Work.Pipe} on virtual threads. */
record Pipe(int messages, Send send, Receive receive) implements Trial.Rounds {
    interface Send {
        void send(Integer message) throws InterruptedException;
    }

    interface Receive {
        Integer receive() throws InterruptedException;
    }

    /** The JDK has two queues for a rendezvous, and two with a capacity. Each kind of contender gets one. */
    static Pipe on(Work.Pipe work, Queues kind) {
        int capacity = work.capacity();
        if (kind == Queues.LINKED && capacity == 0) {
            TransferQueue<Integer> queue = new LinkedTransferQueue<>();
            return new Pipe(work.messages(), queue::transfer, queue::take);
        }
        BlockingQueue<Integer> queue = kind == Queues.LINKED
                ? new LinkedBlockingQueue<>(capacity)
                : capacity == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(capacity);
        return new Pipe(work.messages(), queue::put, queue::take);
    }

    static Pipe onJox(Work.Pipe work) {
        Channel<Integer> channel =
                work.capacity() == 0 ? Channel.newRendezvousChannel() : Channel.newBufferedChannel(work.capacity());
        return new Pipe(work.messages(), channel::send, channel::receive);
    }

    @Override
    public long round() throws Exception {
        Results results = new Results();
        Body.start(() -> {
            for (int i = 0; i < messages; i++) {
                send.send(Work.FanIn.item(i));
            }
        });
        Body.start(() -> {
            long sum = 0;
            for (int i = 0; i < messages; i++) {
                sum += receive.receive();
            }
            results.report(sum);
        });
        return results.next();
    }
}
