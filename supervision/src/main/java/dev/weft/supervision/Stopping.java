package dev.weft.supervision;

import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Ends children within their shutdown times: asks first, then kills. */
final class Stopping {
    private record Due(Node node, long deadline) {}

    private Stopping() {}

    /** Stops these children side by side. On return each has ended or been killed, and is to be reaped. */
    static void together(Collection<? extends Child> children) throws InterruptedException {
        Task.current().checkKilled();
        List<Due> asked = new ArrayList<>();
        for (Child child : children) {
            Life life = child.life;
            if (life != null) {
                life.awaitedBy = Requests.caller(life.node);
                if (begin(life)) {
                    asked.add(new Due(life.node, deadlineOf(life.node)));
                }
            }
            SupervisorActor.pace();
        }
        asked.sort(Comparator.comparingLong(Due::deadline));
        for (Due due : asked) {
            if (!due.node.slot.awaitEnd(due.deadline)) {
                killOverdue(due.node);
            }
            SupervisorActor.pace();
        }
    }

    /** True if the life has been given time, after which the caller owes a {@link #killOverdue}. */
    static boolean begin(Life life) {
        life.stopping = true;
        if (life.node.terms.shutdown.isZero()) {
            life.node.ref().kill();
            return false;
        }
        life.node.slot.stop();
        return true;
    }

    /** On the caller's clock, for a stop that begins now. */
    static long deadlineOf(Node node) {
        return Task.current().deadlineIn(TimeUnit.NANOSECONDS.convert(node.terms.shutdown));
    }

    static void killOverdue(Node node) {
        node.slot.log(
                Level.WARNING,
                Stopping.class,
                () -> node.parent + " kills " + node + ", which did not stop within " + node.terms.shutdown.toMillis()
                        + " ms",
                null);
        node.ref().kill();
    }
}
