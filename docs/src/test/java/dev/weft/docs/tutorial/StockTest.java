package dev.weft.docs.tutorial;

import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.actor.ActorRef;
import dev.weft.testkit.TestKit;
import dev.weft.testkit.WeftTest;
import org.junit.jupiter.api.Test;

@WeftTest
class StockTest {
    @Test
    void nothingIsSoldTwice(TestKit kit) {
        ActorRef<Request> stock = kit.system().spawn(new Stock());
        stock.send(new Request.Restock(1));

        boolean first = stock.ask(reply -> new Request.Reserve(1, reply), ofSeconds(5));
        boolean second = stock.ask(reply -> new Request.Reserve(1, reply), ofSeconds(5));

        assertTrue(first);
        assertFalse(second);
    }
}
