package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Mounts;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The carriers that serve one run after another. There are as many as have ever been held at once. */
final class Crew implements AutoCloseable {
    final Mounts mounts = new Mounts("simulation");

    private final Deque<Hand> free = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    private static final class Hand {
        final Seat seat = new Seat();

        /** Published by the call. */
        @Nullable
        Runnable job;
    }

    /** Runs the job on a carrier that has no other. */
    void give(Runnable job) {
        Hand hand = free.pollFirst();
        if (hand == null) {
            mounts.startCarrier(() -> serve(job));
        } else {
            hand.job = job;
            hand.seat.call();
        }
    }

    private void serve(Runnable first) {
        Hand hand = new Hand();
        for (Runnable job = first; job != null; job = hand.job) {
            Thread.interrupted(); // it was for a strand that has gone
            job.run();
            hand.job = null;
            free.addFirst(hand);
            if (!closed) {
                hand.seat.await();
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        free.forEach(hand -> hand.seat.call());
        mounts.close();
    }
}
