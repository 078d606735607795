package dev.weft.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** Collects what other strands report. */
public final class Queues {
    private Queues() {}

    /** Waits for that many elements, and gives fewer if the next is long in coming. */
    public static <T> List<T> take(BlockingQueue<T> from, int count) throws InterruptedException {
        List<T> taken = new ArrayList<>();
        T next;
        while (taken.size() < count && (next = from.poll(20, TimeUnit.SECONDS)) != null) {
            taken.add(next);
        }
        return taken;
    }
}
