package dev.weft.fiber.internal;

import dev.weft.fiber.Suspendable;
import java.util.concurrent.CancellationException;

/** The loops around {@link Task#park}. */
public final class Waits {
    private Waits() {}

    /**
     * Waits until the blocker is ready. The clock is read only after a park that did not end the wait.
     *
     * @return false if the deadline passed first
     */
    public static boolean await(Task self, Blocker blocker, long deadline) throws InterruptedException {
        self.checkKilled();
        boolean parked = false;
        while (!blocker.isReady()) {
            self.checkInterrupt();
            if (parked && self.hasPassed(deadline)) {
                return blocker.isReady(); // it may have become so in time, since the last look
            }
            self.parkUntil(blocker, deadline);
            parked = true;
        }
        return true;
    }

    public static void sleep(long nanos) throws InterruptedException {
        if (nanos < 0) {
            throw new IllegalArgumentException("cannot sleep for a negative time: " + nanos + " ns");
        }
        Headroom.forOperation();
        Task self = Task.current();
        if (nanos == 0) {
            self.checkInterrupt();
            self.switchPoint();
        } else {
            await(self, Nothing.SLEEP, self.deadlineIn(nanos));
        }
    }

    /** A sleep that an interrupt ends, with the flag left set. */
    public static void pause(long nanos) {
        try {
            sleep(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static void takePermit(long nanos) {
        Headroom.forOperation();
        Task self = Task.current();
        long deadline = self.deadlineIn(nanos);
        self.checkKilled();
        while (!self.permit && !Thread.currentThread().isInterrupted() && !self.hasPassed(deadline)) {
            self.parkUntil(Nothing.PERMIT, deadline);
        }
        self.checkKilled();
        if (self.permit) {
            self.permit = false;
        }
    }

    /** A wait that ends by itself, and may be begun again. */
    public interface Bounded {
        @Suspendable
        boolean await() throws InterruptedException;
    }

    /** Gives the result of a wait that an interrupt does not end. The interrupt is kept for later. */
    public static boolean uninterruptibly(Bounded wait) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return wait.await();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** For an operation that declares no {@link InterruptedException}: sets the flag again, and gives what to throw. */
    public static CancellationException cancelled(String operation, InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        CancellationException cancelled = new CancellationException(operation + " was interrupted");
        cancelled.initCause(interrupted);
        return cancelled;
    }

    /** Waits that only a nudge, an interrupt or the deadline can end. */
    private enum Nothing implements Blocker {
        SLEEP("the end of a sleep"),
        PERMIT("an unpark");

        private final String description;

        Nothing(String description) {
            this.description = description;
        }

        @Override
        public boolean isReady() {
            return false;
        }

        @Override
        public String describe() {
            return description;
        }
    }
}
