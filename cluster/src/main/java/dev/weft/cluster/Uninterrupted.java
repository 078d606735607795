package dev.weft.cluster;

import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;

/** Clean-up that neither a kill nor an interrupt may cut short. An interrupt is kept for later. */
final class Uninterrupted {
    /** It ends by itself, and may be run again. */
    interface Wait {
        @Suspendable
        void run() throws Exception;
    }

    private Uninterrupted() {}

    static void run(Wait wait) {
        Task self = Task.current();
        boolean wasShielded = self.setShielded(true);
        try {
            Waits.uninterruptibly(() -> runOnce(self, wait));
        } finally {
            self.setShielded(wasShielded);
        }
    }

    private static boolean runOnce(Task self, Wait wait) throws InterruptedException {
        self.checkInterrupt(); // a blocking call would begin with the flag set
        try {
            wait.run();
        } catch (InterruptedException again) {
            throw again;
        } catch (Exception failed) {
            Log.CLUSTER.warn("A step in leaving a cluster failed", failed);
        }
        return true;
    }
}
