package dev.weft.supervision;

import dev.weft.actor.ExitReason;

/** After which ends a child is restarted. */
public enum Restart {
    /** After any end. */
    PERMANENT,
    /** After a crash or a kill. A sibling's restart that includes it revives it in any case. */
    TRANSIENT,
    /** Never, not even with its siblings. Only a restart of its supervisor brings it back. */
    TEMPORARY;

    boolean follows(ExitReason reason) {
        return switch (this) {
            case PERMANENT -> true;
            case TRANSIENT -> !(reason instanceof ExitReason.Normal || reason instanceof ExitReason.Shutdown);
            case TEMPORARY -> false;
        };
    }
}
