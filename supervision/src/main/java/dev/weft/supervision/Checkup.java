package dev.weft.supervision;

import dev.weft.supervision.Health.Status;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a tree's {@link Health} from what its nodes publish. It takes no lock and sends no message, so it works while any
 * actor is stuck, and sees each node at a moment of its own.
 */
final class Checkup {
    private static final int MOST_PATHS = 20;

    private Checkup() {}

    static Health of(Node top) {
        List<String> restarting = new ArrayList<>();
        Life life = top.latest;
        if (life != null && isUp(life)) {
            collectBelow(top, restarting);
            return new Health(restarting.isEmpty() ? Status.UP : Status.RESTARTING, restarting);
        }
        boolean isInInit = life != null && !life.isReady() && !life.windingDown;
        if (isInInit || awaitsStart(top, life)) {
            return new Health(Status.RESTARTING, List.of(top.path));
        }
        return new Health(life != null && life.gaveUp ? Status.GAVE_UP : Status.STOPPED, restarting);
    }

    private static void collectBelow(Node parent, List<String> restarting) {
        for (Node child : parent.below()) {
            if (restarting.size() == MOST_PATHS) {
                return;
            }
            Life life = child.latest;
            if (life != null && isUp(life)) {
                collectBelow(child, restarting);
            } else if (awaitsStart(child, life) && !isNewcomer(child, life)) {
                restarting.add(child.path);
            }
        }
    }

    private static boolean isUp(Life life) {
        return life.isServing() && !life.windingDown;
    }

    /** For a node that is not up. It decides as the supervisor will, which may not have heard of the end yet. */
    private static boolean awaitsStart(Node node, @Nullable Life life) {
        if (node.slot.isRetired()) {
            return false;
        }
        if (life == null || life.stopping) {
            return true;
        }
        if (life.hasEnded()) {
            return life.callsForRestart();
        }
        return !life.hasStarted() || node.terms.restart == Restart.PERMANENT;
    }

    /** An added child in its first start, which is no sign of trouble. */
    private static boolean isNewcomer(Node node, @Nullable Life life) {
        return node.key != null
                && !node.terms.retryForever
                && node.restarts() == 0
                && (life == null || !life.hasStarted());
    }
}
