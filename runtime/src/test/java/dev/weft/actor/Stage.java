package dev.weft.actor;

import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import java.util.ArrayList;
import java.util.List;

/** A system whose actors run only when told to. Each does nothing, so to run one is to end it. */
final class Stage {
    final ManualEngine engine = new ManualEngine();
    final LocalSystem system = new LocalSystem(ActorSystem.builder("model").scheduler(engine));

    private static final class Brief extends Actor<Object, Object> {
        Brief(MailboxConfig mailbox) {
            super("brief", mailbox);
        }

        @Override
        protected Object doRun() {
            return null;
        }
    }

    static Actor<Object, Object> brief() {
        return new Brief(MailboxConfig.unbounded());
    }

    Incarnation<Object> actor() {
        return actor(MailboxConfig.unbounded());
    }

    Incarnation<Object> actor(MailboxConfig mailbox) {
        Brief actor = new Brief(mailbox);
        system.spawnThread(actor);
        return actor.spawned();
    }

    /** Starts the pending incarnation of a slot. */
    Incarnation<Object> startIn(Slot<Object> slot) {
        Incarnation<Object> pending = slot.ref().current();
        pending.admit(brief(), engine);
        pending.launch(Task.Mode.THREAD);
        return pending;
    }

    /** Empties a mailbox, and gives the reasons in the notices that its actor would see. */
    static List<ExitReason> noticesOf(Incarnation<?> actor) {
        List<ExitReason> reasons = new ArrayList<>();
        for (Object item = actor.ref.mailbox.poll(); item != null; item = actor.ref.mailbox.poll()) {
            if (item instanceof Notice notice && notice.isFor(actor)) {
                reasons.add(notice.exit.reason());
            }
        }
        return reasons;
    }
}
