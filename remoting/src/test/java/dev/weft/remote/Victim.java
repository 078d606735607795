package dev.weft.remote;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;

/** A node in a JVM of its own, which tells of all that it receives. It prints its port, and ends with its input. */
final class Victim extends BasicActor<Victim.Request, Void> {
    sealed interface Request {}

    /** A plain class, since those are what make Kryo warn on newer JDKs. */
    static final class Numbered implements Request {
        final int life;
        final long number;
        final ActorRef<Seen> witness;

        Numbered(int life, long number, ActorRef<Seen> witness) {
            this.life = life;
            this.number = number;
            this.witness = witness;
        }
    }

    record Seen(int sentTo, int seenBy, long number) {}

    record Square(long number, ReplyTo<Long> reply) implements Request {}

    record Ignore(ReplyTo<Long> reply) implements Request {}

    private final int life;

    private Victim(int life) {
        super(new MailboxConfig(64, OverflowPolicy.BLOCK));
        this.life = life;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Request request = receive();
            if (request instanceof Numbered numbered) {
                numbered.witness.send(new Seen(numbered.life, life, numbered.number));
            } else if (request instanceof Square square) {
                square.reply.send(square.number * square.number);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        try (ActorSystem system = ActorSystem.create("victim")) {
            Node node = Node.builder(system).bind(Integer.parseInt(args[0])).messages(Request.class).start();
            node.expose("victim", system.spawn(new Victim(Integer.parseInt(args[1]))), Request.class);
            System.out.println(node.boundPort() + " " + Node.class.getModule().isNamed());
            System.in.readAllBytes();
        }
    }
}
