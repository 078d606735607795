package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Bank.Transfer;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;

/** {@link Savina.Bank} on virtual threads. Each account keeps a second queue for its receipts. */
final class Bank implements Trial.Rounds {
    private record Deposit(int amount, BlockingQueue<Word> receipts) {}

    private final Savina.Bank work;
    private final Results results = new Results();
    private final List<BlockingQueue<Object>> accounts = new ArrayList<>();
    private final BlockingQueue<Object> teller;

    Bank(Savina.Bank work, Queues queues) {
        this.work = work;
        teller = queues.create(work.transfers());
        for (int i = 0; i < work.accounts(); i++) {
            int number = i;
            BlockingQueue<Object> inbox = queues.create(work.accounts());
            accounts.add(inbox);
            Body.start(() -> keep(number, inbox, queues.create(1)));
        }
        Body.start(() -> {
            while (true) {
                teller.take();
                transfer();
                results.report(audit());
            }
        });
    }

    @Override
    public long round() throws Exception {
        teller.put(Word.START);
        return results.next();
    }

    private void transfer() throws InterruptedException {
        SplittableRandom dice = work.dice();
        for (int i = 0; i < work.transfers(); i++) {
            Transfer transfer = work.next(dice);
            accounts.get(transfer.from()).put(transfer);
        }
        for (int i = 0; i < work.transfers(); i++) {
            teller.take();
        }
    }

    private long audit() throws InterruptedException {
        for (BlockingQueue<Object> account : accounts) {
            account.put(Word.REPORT);
        }
        long sum = 0;
        for (int i = 0; i < work.accounts(); i++) {
            sum += (Long) teller.take();
        }
        return sum;
    }

    private void keep(int number, BlockingQueue<Object> inbox, BlockingQueue<Word> receipts)
            throws InterruptedException {
        long balance = 0;
        while (true) {
            Object message = inbox.take();
            if (message instanceof Transfer transfer) {
                balance -= transfer.amount();
                accounts.get(transfer.to()).put(new Deposit(transfer.amount(), receipts));
                receipts.take();
                teller.put(Word.DONE);
            } else if (message instanceof Deposit deposit) {
                balance += deposit.amount();
                deposit.receipts().put(Word.DONE);
            } else {
                teller.put(Savina.Bank.weigh(number, balance));
                balance = 0;
            }
        }
    }
}
