package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.actor.DeadLetter;
import dev.weft.soak.Message.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** The fate of each message of one round. It takes no lock, which would hide races and pin fibers. */
final class Ledger {
    enum Fate {
        RECEIVED,
        DEAD_LETTER,
        /** Its sender was told that it did not go in. */
        REFUSED
    }

    final long id;
    final int perSender;

    private final Set<DeadLetter.Reason> reasons;
    private final AtomicIntegerArray issued;
    private final AtomicReferenceArray<Fate> fates;
    private final Order order;
    private final Semaphore settled = new Semaphore(0);

    Ledger(long id, int senders, int perSender, Set<DeadLetter.Reason> reasons) {
        this.id = id;
        this.perSender = perSender;
        this.reasons = reasons;
        issued = new AtomicIntegerArray(senders);
        fates = new AtomicReferenceArray<>(senders * perSender);
        order = newOrder();
    }

    Item issue(int sender) {
        return new Item(id, sender, issued.getAndIncrement(sender));
    }

    /** For senders that have one receiver each. */
    void receive(Item item) {
        receive(item, order);
    }

    void receive(Item item, Order ofReceiver) {
        settle(item, Fate.RECEIVED);
        ofReceiver.see(item);
    }

    void lose(Item item, DeadLetter.Reason reason) {
        check(reasons.contains(reason), "%s is a dead letter with %s, but only %s can be", item, reason, reasons);
        settle(item, Fate.DEAD_LETTER);
    }

    void refuse(Item item) {
        settle(item, Fate.REFUSED);
    }

    /** For the request of an ask that was never delivered, which may be a dead letter as well. */
    void refuseUnlessDead(Item item) {
        if (fates.get(indexOf(item)) != Fate.DEAD_LETTER) {
            refuse(item);
        }
    }

    private void settle(Item item, Fate fate) {
        Fate earlier = fates.getAndSet(indexOf(item), fate);
        check(earlier == null, "%s has two fates: %s and %s", item, earlier, fate);
        settled.release();
    }

    /** For one caller, once all have been issued. False if one has no fate in time. */
    boolean awaitFates(Duration patience) throws InterruptedException {
        int total = IntStream.range(0, issued.length()).map(issued::get).sum();
        return settled.tryAcquire(total, patience.toNanos(), TimeUnit.NANOSECONDS);
    }

    private int indexOf(Item item) {
        return item.sender() * perSender + item.number();
    }

    /** Those that were issued and have no fate yet. */
    List<Item> unsettled() {
        List<Item> items = new ArrayList<>();
        for (int sender = 0; sender < issued.length(); sender++) {
            for (int number = 0; number < issued.get(sender); number++) {
                if (fates.get(sender * perSender + number) == null) {
                    items.add(new Item(id, sender, number));
                }
            }
        }
        return items;
    }

    long count(Fate fate) {
        long count = 0;
        for (int index = 0; index < fates.length(); index++) {
            count += fates.get(index) == fate ? 1 : 0;
        }
        return count;
    }

    Order newOrder() {
        return new Order(new AtomicIntegerArray(issued.length()));
    }

    /** What one receiver may get next from each sender. */
    record Order(AtomicIntegerArray next) {
        void see(Item item) {
            int least = next.getAndSet(item.sender(), item.number() + 1);
            check(item.number() >= least, "%s came after number %d of its sender", item, least - 1);
        }
    }
}
