package dev.weft.remote.victim;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.remote.Node;

/** A node in a JVM of its own, which tells of all that it receives. It prints its port, and ends with its input. */
public final class Victim extends BasicActor<Victim.Request, Void> {
    public sealed interface Request {}

    /** A plain class, since those are what make Kryo warn on newer JDKs. */
    public static final class Numbered implements Request {
        final int life;
        final long number;
        final ActorRef<Seen> witness;

        public Numbered(int life, long number, ActorRef<Seen> witness) {
            this.life = life;
            this.number = number;
            this.witness = witness;
        }
    }

    public record Seen(int sentTo, int seenBy, long number) {}

    public record Square(long number, ReplyTo<Long> reply) implements Request {}

    public record Ignore(ReplyTo<Long> reply) implements Request {}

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
            Node node = Node.builder(system)
                    .bind(Integer.parseInt(args[0]))
                    .messages(Request.class)
                    .start();
            node.expose("victim", system.spawn(new Victim(Integer.parseInt(args[1]))), Request.class);
            System.out.println(node.boundPort() + " " + Node.class.getModule().isNamed());
            System.in.readAllBytes();
        }
    }
}
