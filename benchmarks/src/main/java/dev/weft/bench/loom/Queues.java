package dev.weft.bench.loom;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;

/** The kinds of queue that stand in for a mailbox. */
enum Queues {
    LINKED,
    ARRAY;

    /** Makes a queue. Only an array queue is bounded by {@code capacity}. */
    <M> BlockingQueue<M> create(int capacity) {
        return switch (this) {
            case LINKED -> new LinkedTransferQueue<>();
            case ARRAY -> new ArrayBlockingQueue<>(capacity);
        };
    }
}
