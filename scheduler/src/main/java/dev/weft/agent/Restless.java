package dev.weft.agent;

import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;

/** The strategies that never sleep, and have no state. */
enum Restless implements IdleStrategy {
    NO_OP {
        @Override
        public void idle() {
            restIfSimulated(Task.current());
        }
    },
    BUSY_SPIN {
        @Override
        public void idle() {
            restIfSimulated(Task.current());
            Thread.onSpinWait();
        }
    },
    YIELDING {
        @Override
        @SuppressWarnings("ThreadPriorityCheck")
        public void idle() {
            Task self = Task.current();
            restIfSimulated(self);
            self.switchPoint();
            self.checkKilled();
            if (!self.isFiber()) {
                Thread.yield();
            }
        }
    };

    /** A simulation's clock jumps only while every strand waits, so there these sleep now and then. */
    private static void restIfSimulated(Task self) {
        if (self.engine().isSimulated() && self.engine().random().nextBoolean()) {
            Waits.pause(1_000_000);
        }
    }
}
