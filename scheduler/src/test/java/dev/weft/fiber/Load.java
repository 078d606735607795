package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;

import dev.weft.fiber.internal.Task;
import java.util.concurrent.atomic.AtomicLong;

/** Ways to keep a carrier busy until its scheduler closes. Each counts its steps. */
enum Load {
    PING_PONG {
        @Override
        void run(AtomicLong steps) {
            Strand self = Strand.current();
            Strand partner = Fiber.start(() -> {
                while (true) {
                    Strand.park();
                    self.unpark();
                }
            });
            while (true) {
                partner.unpark();
                Strand.park();
                steps.incrementAndGet();
            }
        }
    },
    /** Each fiber leaves its successor in the run-next slot. */
    CHAIN {
        @Override
        void run(AtomicLong steps) {
            steps.incrementAndGet();
            Fiber.start(() -> run(steps));
        }
    },
    /** Each fiber leaves its successor in the deque. */
    DEQUE {
        @Override
        void run(AtomicLong steps) {
            steps.incrementAndGet();
            Fiber.start(() -> run(steps));
            Fiber.start(() -> {});
        }
    },
    /** Never waits, and pays for each step as an actor that sends to itself does. */
    SELF_FEEDING {
        @Override
        void run(AtomicLong steps) {
            Task self = Task.current();
            while (true) {
                self.checkKilled();
                steps.incrementAndGet();
                if (self.spend(8)) {
                    self.switchPoint();
                }
            }
        }
    };

    abstract void run(AtomicLong steps);

    /** Returns once the load is well under way. */
    AtomicLong startOn(Scheduler scheduler) {
        AtomicLong steps = new AtomicLong();
        Fiber.start(scheduler, name(), () -> run(steps));
        awaitProgress(steps);
        return steps;
    }

    static void awaitProgress(AtomicLong steps) {
        long before = steps.get();
        eventually().until(() -> steps.get() > before + 3_000);
    }
}
