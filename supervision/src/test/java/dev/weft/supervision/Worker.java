package dev.weft.supervision;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import java.util.Locale;

/** Runs each {@link Order} that it receives, answers asks with its name, and records the rest and its own life. */
class Worker extends BasicActor<Object, Object> {
    interface Order {
        @Suspendable
        void run(Worker self) throws Exception;
    }

    static final String EXIT = "exit";
    static final Order CRASH = self -> {
        throw new IllegalStateException("boom");
    };

    final String name;

    private final TreeSuite suite;

    Worker(TreeSuite suite, String name, MailboxConfig mailbox) {
        super(mailbox);
        this.suite = suite;
        this.name = name;
    }

    @Override
    protected void init() throws Exception {
        suite.events.add("+" + name);
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Object doRun() throws Exception {
        for (Object message = receive(); !message.equals(EXIT); message = receive()) {
            if (message instanceof Order order) {
                order.run(this);
            } else if (message instanceof ReplyTo<?> reply) {
                ((ReplyTo<Object>) reply).send(name);
            } else {
                suite.received.add(message);
            }
        }
        return "done";
    }

    @Override
    protected void onStop(ExitReason reason) throws Exception {
        suite.events.add("-" + name + ":" + word(reason));
    }

    static String word(ExitReason reason) {
        return reason instanceof ExitReason.Failed
                ? "boom"
                : reason.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
