package dev.weft.supervision;

import dev.weft.supervision.ChildInfo.State;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What one life of a supervisor knows of a child. It is the key of the timer for the child's backoff. */
class Child {
    final Node node;

    /** Set from a start until the supervisor has dealt with its end. News of any other life is stale. */
    @Nullable
    Life life;

    /** With no life: whether a start is to come. */
    boolean wanted = true;

    /** Its backoff is running. */
    boolean delayed;

    private int failures;

    Child(Node node) {
        this.node = node;
    }

    State state() {
        if (life != null) {
            return State.RUNNING;
        }
        return wanted ? State.RESTARTING : State.STOPPED;
    }

    boolean isTemporary() {
        return node.terms.restart == Restart.TEMPORARY;
    }

    /** Waits until its life, which has ended or been killed, is wholly over, and forgets it. */
    void reap() throws InterruptedException {
        node.reap();
        if (failures > 0 && life != null && life.wasHealthy()) {
            failures = 0;
        }
        life = null;
    }

    Duration nextDelay() {
        if (!node.backsOff) {
            return Duration.ZERO;
        }
        Duration delay = Duration.ofNanos(node.terms.backoff.delay(failures, node.tree.random()));
        failures = Math.min(failures + 1, Long.SIZE);
        return delay;
    }
}
