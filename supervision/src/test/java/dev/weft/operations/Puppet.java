package dev.weft.operations;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.mailbox.MailboxConfig;

/** Runs the acts that it is sent, answers a reply slot with "pong", and ignores the rest. */
class Puppet extends BasicActor<Object, Void> {
    interface Act {
        void run(Puppet self) throws Exception;
    }

    Puppet(String name) {
        super(name);
    }

    Puppet(String name, MailboxConfig mailbox) {
        super(name, mailbox);
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Void doRun() throws Exception {
        while (true) {
            Object message = receive();
            if (message instanceof Act act) {
                act.run(this);
            } else if (message instanceof ReplyTo<?> reply) {
                ((ReplyTo<Object>) reply).send("pong");
            }
        }
    }
}
