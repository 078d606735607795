package dev.weft.remote.protocol;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Returns a peer's credit for a recipient, once its messages are in the mailbox or given up. A message that stands in
 * line for room keeps its credit, and that is what slows the sender. For the loop, but for {@link Account#settleLater}.
 */
final class Credits {
    private static final int WORTH_A_FRAME = Limits.WINDOW / 4;

    private final Outbox outbox;
    private final Executor loop;
    private final Map<Long, Account> accounts = new LinkedHashMap<>();
    private @Nullable Account lastUsed;

    Credits(Outbox outbox, Executor loop) {
        this.outbox = outbox;
        this.loop = loop;
    }

    Account charge(long recipient, int cost) {
        if (lastUsed == null || lastUsed.number != recipient) {
            lastUsed = accounts.computeIfAbsent(recipient, Account::new);
        }
        if (lastUsed.unreturned >= Limits.WINDOW) {
            throw new Violation("it sends a message without credit");
        }
        lastUsed.unreturned += cost;
        return lastUsed;
    }

    /** Returns the small amounts too, so that both sides can forget the recipients that have gone quiet. */
    void returnAll() {
        accounts.values().forEach(Account::giveBack);
        accounts.values().removeIf(account -> account.unreturned == 0);
        lastUsed = null;
    }

    final class Account {
        private final long number;
        private final AtomicLong settledLater = new AtomicLong();
        private long unreturned;
        private long settled;

        private Account(long number) {
            this.number = number;
        }

        void settle(int cost) {
            if ((settled += cost) >= WORTH_A_FRAME) {
                giveBack();
            }
        }

        /** For any strand, under a mailbox's lock. */
        void settleLater(int cost) {
            long before = settledLater.getAndAdd(cost);
            if (before < WORTH_A_FRAME && before + cost >= WORTH_A_FRAME) {
                loop.execute(this::giveBack);
            }
        }

        private void giveBack() {
            long amount = settled + settledLater.getAndSet(0);
            if (amount > 0) {
                settled = 0;
                unreturned -= amount;
                outbox.signal(Frame.CREDIT.of(out -> {
                    out.writeVarLong(number, true);
                    out.writeVarLong(amount, true);
                }));
            }
        }
    }
}
