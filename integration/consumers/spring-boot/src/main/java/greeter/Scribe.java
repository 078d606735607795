package greeter;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes in the guest book after the guest has had its answer, so it may have a backlog when the service stops. */
class Scribe extends BasicActor<String, Void> {
    private static final Logger LOG = LoggerFactory.getLogger(Scribe.class);

    private final GuestBook book;

    Scribe(GuestBook book) {
        super(new MailboxConfig(1024, OverflowPolicy.BLOCK));
        this.book = book;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            book.sign(receive());
        }
    }

    @Override
    protected void onStop(ExitReason reason) {
        LOG.info("The scribe has stopped");
    }
}
