package dev.weft.examples.shop;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** What became of each order. It balances when every order that was sent has exactly one entry. */
final class Ledger {
    enum Fate {
        HANDLED,
        LOST_IN_A_CRASH,
        DEAD_LETTER
    }

    private final AtomicIntegerArray entriesByOrder;
    private final AtomicIntegerArray totals = new AtomicIntegerArray(Fate.values().length);
    private final CountDownLatch outstanding;

    /** For the orders numbered from 1 to {@code sent}. */
    Ledger(int sent) {
        entriesByOrder = new AtomicIntegerArray(sent);
        outstanding = new CountDownLatch(sent);
    }

    @SuppressWarnings("EnumOrdinal")
    void enter(Order order, Fate fate) {
        entriesByOrder.incrementAndGet(order.number() - 1);
        totals.incrementAndGet(fate.ordinal());
        outstanding.countDown();
    }

    @SuppressWarnings("EnumOrdinal")
    int total(Fate fate) {
        return totals.get(fate.ordinal());
    }

    boolean awaitAll(long timeout, TimeUnit unit) throws InterruptedException {
        return outstanding.await(timeout, unit);
    }

    boolean balances() {
        return IntStream.range(0, entriesByOrder.length()).allMatch(i -> entriesByOrder.get(i) == 1);
    }

    @Override
    public String toString() {
        return String.join(
                "\n",
                line("orders sent", entriesByOrder.length()),
                line("handled", total(Fate.HANDLED)),
                line("lost in a crash", total(Fate.LOST_IN_A_CRASH)),
                line("dead letters", total(Fate.DEAD_LETTER)),
                balances()
                        ? "The ledger balances: sent = handled + lost in a crash + dead letters."
                        : "The ledger DOES NOT balance: some order has no entry, or several.");
    }

    private static String line(String label, int count) {
        return String.format("  %-16s %,8d", label, count);
    }
}
