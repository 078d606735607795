package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.actor.DeadLetter;
import dev.weft.soak.Ledger.Fate;
import dev.weft.soak.Message.Item;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** The open ledgers, and the totals of the closed ones. */
final class Books {
    private final Duration patience;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, Ledger> open = new ConcurrentHashMap<>();
    private final Map<Fate, Long> totals = new ConcurrentHashMap<>();
    private final LongAdder lostOnTheWire = new LongAdder();

    Books(Duration patience) {
        this.patience = patience;
    }

    /** {@code reasons} are those for which its messages may be dead letters. */
    Ledger open(int senders, int perSender, Set<DeadLetter.Reason> reasons) {
        Ledger ledger = new Ledger(ids.incrementAndGet(), senders, perSender, reasons);
        open.put(ledger.id, ledger);
        return ledger;
    }

    Ledger of(Item item) {
        Ledger ledger = open.get(item.ledger());
        check(ledger != null, "%s turned up after its ledger was closed", item);
        return ledger;
    }

    void onDeadLetter(DeadLetter letter) {
        if (letter.message() instanceof Message message) {
            of(message.item()).lose(message.item(), letter.reason());
        }
    }

    /** A node may give up a message long after its connection broke, when the round has been written off. */
    void onDeadLetterOfNode(DeadLetter letter) {
        if (letter.message() instanceof Message message) {
            Ledger ledger = open.get(message.item().ledger());
            if (ledger != null) {
                ledger.lose(message.item(), letter.reason());
            }
        }
    }

    /** Waits until each message has its fate, and closes the ledger. Its senders must have ended. */
    void balance(Ledger ledger) throws InterruptedException {
        if (!ledger.awaitFates(patience)) {
            List<Item> left = ledger.unsettled();
            throw new Violation(
                    "%d messages vanished, first %s",
                    left.size(), left.stream().limit(1).toList());
        }
        close(ledger);
    }

    /** Closes the ledger of a round whose connection broke. */
    void writeOff(Ledger ledger) {
        lostOnTheWire.add(ledger.unsettled().size());
        close(ledger);
    }

    private void close(Ledger ledger) {
        open.remove(ledger.id);
        for (Fate fate : Fate.values()) {
            totals.merge(fate, ledger.count(fate), Long::sum);
        }
    }

    @Override
    public String toString() {
        return "%,d messages received, %,d dead letters, %,d refused at their senders, %,d lost with a connection"
                .formatted(total(Fate.RECEIVED), total(Fate.DEAD_LETTER), total(Fate.REFUSED), lostOnTheWire.sum());
    }

    private long total(Fate fate) {
        return totals.getOrDefault(fate, 0L);
    }
}
