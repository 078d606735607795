package dev.weft.ring;

import java.util.List;

/**
 * A stage's place in a started ring: what its consumers read from, and whom they tell of their progress.
 *
 * @param followers the sleepers of the stages that come straight after; with none, this stage gates the producers
 * @param timeout in nanoseconds, or {@code Task.NEVER}
 */
record Station(
        Barrier barrier,
        Share share,
        Sleepers sleepers,
        List<Sleepers> followers,
        ProducerLine producers,
        int maxBatch,
        long timeout) {

    /** Hands the events up to {@code last} on. */
    void finish(long last) {
        if (!share.finish(last)) {
            return;
        }
        if (followers.isEmpty()) {
            producers.roomWasMade();
        }
        for (int i = 0; i < followers.size(); i++) {
            followers.get(i).wakeOne();
        }
    }

    boolean hasEvent() {
        return barrier.isAvailable(share.next());
    }

    /** Whether the ring has closed, and every event of this stage is taken. */
    boolean isExhausted() {
        return barrier.endsBefore(share.next());
    }
}
