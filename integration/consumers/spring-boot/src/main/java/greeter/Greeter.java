package greeter;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class Greeter extends BasicActor<Greeter.Greet, Void> {
    record Greet(String name, ReplyTo<String> reply) {}

    static final int BACKLOG = 16;

    private static final Logger LOG = LoggerFactory.getLogger(Greeter.class);

    private final Phrases phrases;
    private final ActorRef<String> scribe;

    Greeter(Phrases phrases, ActorRef<String> scribe) {
        super(new MailboxConfig(BACKLOG, OverflowPolicy.DROP));
        this.phrases = phrases;
        this.scribe = scribe;
    }

    @Override
    protected void init() throws InterruptedException {
        phrases.warmUp();
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Greet guest = receive();
            String greeting = phrases.greeting(guest.name());
            LOG.info("Greeted a guest");
            scribe.send(guest.name());
            guest.reply().send(greeting + " on a " + (Strand.current().isFiber() ? "fiber" : "thread"));
        }
    }

    @Override
    protected void onStop(ExitReason reason) {
        LOG.info("The greeter has stopped");
    }
}
