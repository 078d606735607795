package dev.weft.actor;

/** A linked actor has ended. If it failed, the cause is its exception. */
public final class LifecycleException extends RuntimeException {
    private final transient ExitMessage exit;

    public LifecycleException(ExitMessage exit) {
        super("the linked " + exit.actor() + " " + Exits.describe(exit.reason()), Exits.causeOf(exit.reason()));
        this.exit = exit;
    }

    /** The notice of the link. It does not survive Java serialization. */
    public ExitMessage exit() {
        return exit;
    }
}
