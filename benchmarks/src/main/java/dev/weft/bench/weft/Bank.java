package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Bank.Transfer;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** {@link Savina.Bank} on Weft. An account pays with an ask. */
final class Bank implements Trial.Rounds {
    private record Deposit(int amount, ReplyTo<Word> receipt) {}

    private final Savina.Bank work;
    private final Results results = new Results();
    private final List<ActorRef<Object>> accounts = new ArrayList<>();
    private final ActorRef<Object> teller;

    Bank(Savina.Bank work, ActorSystem system) {
        this.work = work;
        teller = system.spawn(new Teller());
        for (int i = 0; i < work.accounts(); i++) {
            accounts.add(system.spawn(new Account(i)));
        }
    }

    @Override
    public long round() throws Exception {
        teller.send(Word.START);
        return results.next();
    }

    private final class Teller extends BasicActor<Object, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                receive();
                transfer();
                results.report(audit());
            }
        }

        private void transfer() throws InterruptedException {
            SplittableRandom dice = work.dice();
            for (int i = 0; i < work.transfers(); i++) {
                Transfer transfer = work.next(dice);
                accounts.get(transfer.from()).send(transfer);
            }
            for (int i = 0; i < work.transfers(); i++) {
                receive();
            }
        }

        private long audit() throws InterruptedException {
            for (ActorRef<Object> account : accounts) {
                account.send(Word.REPORT);
            }
            long sum = 0;
            for (int i = 0; i < work.accounts(); i++) {
                sum += (Long) receive();
            }
            return sum;
        }
    }

    private final class Account extends BasicActor<Object, Void> {
        private final int number;
        private long balance;

        Account(int number) {
            this.number = number;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                if (message instanceof Transfer transfer) {
                    balance -= transfer.amount();
                    accounts.get(transfer.to())
                            .<Word>ask(receipt -> new Deposit(transfer.amount(), receipt), Work.Ask.TIMEOUT);
                    teller.send(Word.DONE);
                } else if (message instanceof Deposit deposit) {
                    balance += deposit.amount();
                    deposit.receipt().send(Word.DONE);
                } else {
                    teller.send(Savina.Bank.weigh(number, balance));
                    balance = 0;
                }
            }
        }
    }
}
