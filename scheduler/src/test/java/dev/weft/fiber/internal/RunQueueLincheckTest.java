package dev.weft.fiber.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.testing.Races;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class RunQueueLincheckTest {
    @Test
    void twoAddersLoseNothingAndEachKeepsItsOrder() {
        Races.explore(() -> {
            RunQueue queue = new RunQueue();
            StringBuilder taken = new StringBuilder();

            Races.race(
                    () -> poll(queue, 3, taken),
                    () -> {
                        queue.add("a");
                        queue.add("b");
                    },
                    () -> queue.add("x"));

            poll(queue, 4, taken);
            assertTrue(Set.of("xab", "axb", "abx").contains(taken.toString()), taken::toString);
            assertTrue(queue.isEmpty());
        });
    }

    /** The adder may have read the lent entry before the taker cleared it and added it anew. */
    @Test
    void anEntryThatComesBackWhileAnotherArrivesIsGivenOutOnceMore() {
        Races.explore(() -> {
            RunQueue queue = new RunQueue();
            StringBuilder taken = new StringBuilder();
            queue.add("a");
            assertEquals("a", queue.poll());

            Races.race(
                    () -> {
                        poll(queue, 1, taken);
                        queue.add("a");
                        assertFalse(queue.isEmpty());
                        poll(queue, 1, taken);
                    },
                    () -> queue.add("x"),
                    () -> queue.add("x"));

            poll(queue, 4, taken);
            assertTrue(Set.of("axx", "xax", "xxa").contains(taken.toString()), taken::toString);
        });
    }

    private static void poll(RunQueue queue, int times, StringBuilder taken) {
        for (int i = 0; i < times; i++) {
            Object entry = queue.poll();
            if (entry != null) {
                taken.append(entry);
            }
        }
    }
}
