package dev.weft.cluster;

import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;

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
        boolean interrupted = Thread.interrupted();
        try {
            while (!tryRun(wait)) {
                interrupted = true;
            }
        } finally {
            self.setShielded(wasShielded);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean tryRun(Wait wait) {
        try {
            wait.run();
        } catch (InterruptedException again) {
            return false;
        } catch (Exception failed) {
            Log.CLUSTER.warn("A step in leaving a cluster failed", failed);
        }
        return true;
    }
}
