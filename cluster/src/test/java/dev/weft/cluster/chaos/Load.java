package dev.weft.cluster.chaos;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.cluster.chaos.Counter.Add;
import dev.weft.cluster.chaos.Event.Answered;
import dev.weft.cluster.chaos.Event.Failed;
import dev.weft.cluster.chaos.Event.Receipt;
import dev.weft.cluster.chaos.Event.Sent;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.cluster.chaos.Event.Stamp;
import dev.weft.fiber.Fiber;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

/** One node's messages to one key: sends and asks in turn. */
final class Load {
    private static final Duration ASK_TIMEOUT = Duration.ofSeconds(1);
    private static final int LONGEST_PAUSE_MILLIS = 100;

    private final Uplink uplink;
    private final int key;
    private final ActorRef<Add> counter;
    private int number;

    Load(Uplink uplink, int key, ActorRef<Add> counter) {
        this.uplink = uplink;
        this.key = key;
        this.counter = counter;
    }

    boolean runUntil(Future<?> end) throws InterruptedException {
        while (!end.isDone()) {
            send();
            ask();
            send();
            Fiber.sleep(ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MILLIS));
        }
        return true;
    }

    void send() {
        counter.send(new Add(next(false).stamp(), null));
    }

    private void ask() {
        Sent sent = next(true);
        try {
            Receipt receipt = counter.ask(reply -> new Add(sent.stamp(), reply), ASK_TIMEOUT);
            uplink.report(new Answered(sent.stamp(), receipt, new Span(sent.at(), System.nanoTime())));
        } catch (AskException failed) {
            uplink.report(new Failed(sent.stamp(), failed.reason(), System.nanoTime()));
        }
    }

    private Sent next(boolean asks) {
        Sent sent = new Sent(new Stamp(uplink.node, key, number++), asks, System.nanoTime());
        uplink.report(sent);
        return sent;
    }
}
