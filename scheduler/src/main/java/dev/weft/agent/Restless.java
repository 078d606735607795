package dev.weft.agent;

import dev.weft.fiber.internal.Task;

/** The strategies that never sleep, and have no state. */
enum Restless implements IdleStrategy {
    NO_OP {
        @Override
        public void idle() {}
    },
    BUSY_SPIN {
        @Override
        public void idle() {
            Thread.onSpinWait();
        }
    },
    YIELDING {
        @Override
        @SuppressWarnings("ThreadPriorityCheck")
        public void idle() {
            Task self = Task.current();
            self.switchPoint();
            self.checkKilled();
            if (!self.isFiber()) {
                Thread.yield();
            }
        }
    }
}
