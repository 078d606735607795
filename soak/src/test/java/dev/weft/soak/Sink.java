package dev.weft.soak;

import dev.weft.actor.BasicActor;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.SplittableRandom;

/** Books what it receives, in each way that there is to receive, and answers questions. */
class Sink extends BasicActor<Message, Void> {
    final SplittableRandom random;

    private final Books books;
    private final double crashRate;

    Sink(Books books, MailboxConfig mailbox, double crashRate, long seed) {
        super(mailbox);
        this.books = books;
        this.crashRate = crashRate;
        random = new SplittableRandom(seed);
    }

    @Override
    protected Void doRun() throws Exception {
        while (true) {
            takeOne();
        }
    }

    final void takeOne() throws InterruptedException {
        Message message = switch (random.nextInt(16)) {
            case 0 -> receive(Message.class);
            case 1 -> receive(Duration.ofMillis(random.nextInt(200)));
            case 2 -> tryReceive();
            default -> receive();
        };
        if (message == null) {
            return;
        }
        books.of(message.item()).receive(message.item());
        if (random.nextDouble() < crashRate) {
            Mishap.strike(random);
        }
        if (message instanceof Message.Question question) {
            question.reply().send(question.item().number());
        }
        if (random.nextInt(64) == 0) {
            Strand.yieldNow();
        }
    }
}
