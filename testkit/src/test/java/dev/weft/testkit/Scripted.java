package dev.weft.testkit;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;

/** An actor that a lambda gives its life to. */
final class Scripted extends BasicActor<Object, Object> {
    static final Duration MINUTE = Duration.ofMinutes(1);

    interface Life {
        @Suspendable
        void run(Scripted self) throws Exception;
    }

    interface Handler {
        @Suspendable
        Object answer(Object question) throws Exception;
    }

    record Call(Object question, ReplyTo<Object> reply) {}

    private final Life life;

    Scripted(String name, Life life) {
        this(name, MailboxConfig.unbounded(), life);
    }

    Scripted(String name, MailboxConfig mailbox, Life life) {
        super(name, mailbox);
        this.life = life;
    }

    static Scripted start(TestKit kit, String name, Life life) {
        Scripted actor = new Scripted(name, life);
        kit.system().spawn(actor);
        return actor;
    }

    /** Hands every message to the handler, and answers those that are calls. */
    static Scripted server(String name, Handler handler) {
        return new Scripted(name, self -> {
            while (true) {
                Object message = self.receive();
                if (message instanceof Call call) {
                    call.reply.send(handler.answer(call.question));
                } else {
                    handler.answer(message);
                }
            }
        });
    }

    static ActorRef<Object> serve(ActorSystem system, String name, Handler handler) {
        return system.spawn(server(name, handler));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T call(ActorRef<Object> server, Object question) {
        return (T) server.<Object>ask(reply -> new Call(question, reply), MINUTE);
    }

    @Override
    protected Object doRun() throws Exception {
        life.run(this);
        return "done";
    }
}
