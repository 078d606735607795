package dev.weft.fiber.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class RunQueueTest {
    private static final int STEPS = 9;

    /** The same entry comes again while it is still lent, as a fiber that yields does. */
    @Test
    void everySequenceOfAddsAndPollsGivesWhatAPlainQueueGives() {
        for (int script = 0; script < Math.pow(3, STEPS); script++) {
            String steps = Integer.toString(script, 3);
            RunQueue queue = new RunQueue();
            Queue<Object> model = new ArrayDeque<>();
            for (int step = 0, rest = script; step < STEPS; step++, rest /= 3) {
                if (rest % 3 == 0) {
                    assertThat(queue.poll()).as(steps).isSameAs(model.poll());
                } else {
                    Object entry = rest % 3 == 1 ? "again" : new Object();
                    queue.add(entry);
                    model.add(entry);
                }
                assertThat(queue.isEmpty()).as(steps).isEqualTo(model.isEmpty());
            }
        }
    }

    @Test
    void aLoneEntryIsLetGoByTheNextPoll() {
        RunQueue queue = new RunQueue();
        queue.add(new Object());
        WeakReference<Object> taken = new WeakReference<>(queue.poll());

        assertThat(queue.poll()).isNull();

        await().until(() -> {
            System.gc();
            return taken.refersTo(null);
        });
        assertThat(queue.isEmpty()).isTrue(); // and it was reachable all along
    }
}
