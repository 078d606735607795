package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.ring.EventHandler;
import dev.weft.ring.Ring;
import dev.weft.ring.RingBuilder;
import dev.weft.ring.RingClosedException;
import dev.weft.ring.Stage;
import dev.weft.soak.Message.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Publishes through a stage, a pool of workers and a last stage, and sometimes shuts the ring down meanwhile. */
record Rings(Site site) implements Activity {
    private static final class Event {
        Item item;
        int steps;
    }

    @Override
    public void playRound(SplittableRandom random) throws Exception {
        int producers = random.nextInt(1, 4);
        Ledger ledger = site.books.open(producers, 1_000, Set.of());
        try (Ring<Event> ring = start(ledger, producers == 1, random)) {
            List<Fiber<?>> producing = new ArrayList<>();
            for (int index = 0; index < producers; index++) {
                int sender = index;
                producing.add(Fiber.start(site.anyScheduler(random), "publisher", () -> publish(ring, ledger, sender)));
            }
            if (random.nextInt(4) == 0) {
                Thread.sleep(random.nextInt(3));
                ring.shutdown(Site.FOR_EVER);
            }
            for (Fiber<?> producer : producing) {
                producer.join();
            }
            check(ring.shutdown(Site.FOR_EVER), "%s was not drained", ring);
        }
        site.books.balance(ledger);
    }

    private Ring<Event> start(Ledger ledger, boolean singleProducer, SplittableRandom random) {
        RingBuilder<Event> builder = Ring.builder("ring", Site.oneOf(random, 2, 7, 256), Event::new);
        if (singleProducer) {
            builder.singleProducer();
        }
        if (random.nextInt(8) == 0) {
            builder.onThreads(Thread::new);
        } else {
            builder.scheduler(site.anyScheduler(random));
        }
        Stage first = builder.handle("first", (event, sequence) -> step(event, 0));
        EventHandler<Event> worker = (event, sequence) -> {
            if (sequence % 100 == 0) {
                Strand.yieldNow();
            }
            step(event, 1);
        };
        Stage workers = builder.pool("workers", List.of(worker, worker, worker)).after(first);
        builder.handle("last", (event, sequence) -> {
                    step(event, 2);
                    ledger.receive(event.item);
                })
                .after(workers);
        return builder.start();
    }

    private static void step(Event event, int expected) {
        check(event.steps++ == expected, "%s reached stage %d out of turn", event.item, expected);
    }

    private static Void publish(Ring<Event> ring, Ledger ledger, int sender) throws InterruptedException {
        for (int sent = 0; sent < ledger.perSender; sent++) {
            Item item = ledger.issue(sender);
            try {
                if (sent % 8 != 0) {
                    ring.publish(Rings::fill, item);
                } else if (!ring.tryPublish(Rings::fill, item)) {
                    ledger.refuse(item);
                }
            } catch (RingClosedException closed) {
                ledger.refuse(item);
                break;
            }
        }
        return null;
    }

    private static void fill(Event event, Item item) {
        event.item = item;
        event.steps = 0;
    }
}
