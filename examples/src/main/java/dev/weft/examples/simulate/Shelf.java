package dev.weft.examples.simulate;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;

/** Counts the teapots. */
final class Shelf extends BasicActor<Shelf.Request, Void> {
    sealed interface Request {}

    record InStock(ReplyTo<Boolean> reply) implements Request {}

    record Take() implements Request {}

    /** Both in one message, so that nothing can come between. */
    record TakeIfInStock(ReplyTo<Boolean> reply) implements Request {}

    int left = 1;

    Shelf() {
        super("shelf");
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Request request = receive();
            if (request instanceof InStock question) {
                question.reply.send(left > 0);
            } else if (request instanceof TakeIfInStock order) {
                boolean enough = left > 0;
                left -= enough ? 1 : 0;
                order.reply.send(enough);
            } else {
                left--;
            }
        }
    }
}
