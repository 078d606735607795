package dev.weft.examples.simulate;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import java.time.Duration;

/** Sells a teapot to its one customer, if there is one left. Its result is whether it did. */
final class Till extends BasicActor<String, Boolean> {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final ActorRef<Shelf.Request> shelf;
    private final boolean fixed;

    Till(String name, ActorRef<Shelf.Request> shelf, boolean fixed) {
        super(name);
        this.shelf = shelf;
        this.fixed = fixed;
    }

    @Override
    protected Boolean doRun() throws InterruptedException {
        receive();
        if (fixed) {
            return shelf.ask(Shelf.TakeIfInStock::new, PATIENCE);
        }
        boolean inStock = shelf.ask(Shelf.InStock::new, PATIENCE);
        if (inStock) {
            shelf.send(new Shelf.Take()); // the other till may have asked meanwhile
        }
        return inStock;
    }
}
