package dev.weft.mailbox.internal;

import dev.weft.mailbox.internal.Owner.Loss;
import java.util.ArrayList;
import java.util.List;

/** An owner that notes what its mailbox discards. */
final class Ledger implements Owner {
    record Entry(Object item, Loss loss) {}

    private final List<Entry> entries = new ArrayList<>();

    @Override
    public synchronized void discard(Object item, Loss loss) {
        entries.add(new Entry(item, loss));
    }

    synchronized List<Object> lost(Loss loss) {
        return entries.stream()
                .filter(entry -> entry.loss() == loss)
                .map(Entry::item)
                .toList();
    }

    synchronized List<Object> lost() {
        return entries.stream().map(Entry::item).toList();
    }

    synchronized int count() {
        return entries.size();
    }

    @Override
    public String toString() {
        return "the owner";
    }
}
