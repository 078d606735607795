package dev.weft.mailbox.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A linked queue whose backlog is long enough for batches. */
class BacklogTest {
    private final LinkedQueue queue = new LinkedQueue();

    @Test
    void itKeepsOrderAndCountWhileTheBacklogGrowsAndShrinks() {
        Random random = new Random(1);
        Queue<Object> model = new ArrayDeque<>();
        int messages = 0;
        for (int burst = 0; burst < 300; burst++) {
            for (int left = random.nextInt(1 << random.nextInt(13)); left > 0; left--) {
                Object item = random.nextInt(200) == 0 ? new Signal() {} : new Object();
                model.add(item);
                if (item instanceof Signal signal) {
                    queue.add(signal);
                } else {
                    queue.offer(item);
                    messages++;
                }
            }
            for (int left = random.nextInt(1 << random.nextInt(14)); left > 0; left--) {
                Object expected = model.poll();
                messages -= expected == null || expected instanceof Signal ? 0 : 1;
                assertThat(queue.poll()).isSameAs(expected);
                assertThat(queue.size()).isEqualTo(messages);
                assertThat(queue.hasItems()).isEqualTo(!model.isEmpty());
            }
        }
    }

    @Test
    void aMessageIsLetGoWhileItsBatchIsStillInUse() {
        for (int i = 0; i < 4 * LinkedQueue.BACKLOG_FOR_BATCH; i++) {
            queue.offer(new Object());
        }
        while (queue.size() > 2) {
            queue.poll();
        }

        WeakReference<Object> received = new WeakReference<>(queue.poll());

        await().until(() -> {
            System.gc();
            return received.refersTo(null);
        });
        assertThat(queue.size()).isOne();
    }
}
