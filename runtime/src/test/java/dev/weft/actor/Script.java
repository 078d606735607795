package dev.weft.actor;

import dev.weft.fiber.Strand;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** An actor whose life is a lambda. */
class Script extends BasicActor<Object, Object> {
    interface Body {
        @Suspendable
        void run(Script self) throws Exception;
    }

    /** What it runs on, once it runs. */
    final CompletableFuture<Strand> strand = new CompletableFuture<>();

    private final Body body;

    Script(Body body) {
        this(MailboxConfig.unbounded(), body);
    }

    Script(MailboxConfig mailbox, Body body) {
        super("script", mailbox);
        this.body = body;
    }

    @Override
    protected Object doRun() throws Exception {
        strand.complete(Strand.current());
        body.run(this);
        return "done";
    }

    /** Receives all that is there now. */
    List<Object> drain() throws InterruptedException {
        List<Object> received = new ArrayList<>();
        for (Object message = tryReceive(); message != null; message = tryReceive()) {
            received.add(message);
        }
        return received;
    }

    Exit nextExit() throws InterruptedException {
        return (Exit) receive();
    }

    /** A notice as {@link Trapping} receives it. */
    record Exit(ActorRef<?> actor, ExitReason reason, Object watch) {}

    /** Receives lifecycle messages in place of the default handling. */
    static final class Trapping extends Script {
        Trapping(MailboxConfig mailbox, Body body) {
            super(mailbox, body);
        }

        @Override
        protected Object handleLifecycleMessage(LifecycleMessage message) {
            ExitMessage exit = (ExitMessage) message;
            return new Exit(exit.actor(), exit.reason(), exit.watch());
        }
    }
}
