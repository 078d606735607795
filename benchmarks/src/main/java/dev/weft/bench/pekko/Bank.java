package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Bank.Transfer;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Savina.Bank} on Pekko. An account that has paid sets messages aside itself, which is cheaper than a stash. */
final class Bank implements Trial.Rounds {
    private record Deposit(int amount, ActorRef payer) {}

    private final Savina.Bank work;
    private final Results results = new Results();
    private final List<ActorRef> accounts = new ArrayList<>();
    private final ActorRef teller;

    Bank(Savina.Bank work, ActorSystem system) {
        this.work = work;
        teller = system.actorOf(Props.create(Teller.class, Teller::new));
        for (int i = 0; i < work.accounts(); i++) {
            int number = i;
            accounts.add(system.actorOf(Props.create(Account.class, () -> new Account(number))));
        }
    }

    @Override
    public long round() throws Exception {
        teller.tell(Word.START, ActorRef.noSender());
        return results.next();
    }

    private final class Teller extends UntypedAbstractActor {
        private int done;
        private int audited;
        private long sum;

        @Override
        public void onReceive(Object message) {
            if (message == Word.DONE) {
                if (++done == work.transfers()) {
                    accounts.forEach(account -> account.tell(Word.REPORT, getSelf()));
                }
            } else if (message instanceof Long weight) {
                sum += weight;
                if (++audited == work.accounts()) {
                    results.report(sum);
                }
            } else {
                transfer();
            }
        }

        private void transfer() {
            done = 0;
            audited = 0;
            sum = 0;
            SplittableRandom dice = work.dice();
            for (int i = 0; i < work.transfers(); i++) {
                Transfer transfer = work.next(dice);
                accounts.get(transfer.from()).tell(transfer, getSelf());
            }
        }
    }

    private final class Account extends UntypedAbstractActor {
        private final int number;
        private final Queue<Object> aside = new ArrayDeque<>();
        private boolean paying;
        private long balance;

        Account(int number) {
            this.number = number;
        }

        @Override
        public void onReceive(Object message) {
            if (message == Word.DONE) {
                teller.tell(Word.DONE, getSelf());
                paying = false;
                while (!paying && !aside.isEmpty()) {
                    handle(aside.remove());
                }
            } else if (paying) {
                aside.add(message);
            } else {
                handle(message);
            }
        }

        private void handle(Object message) {
            if (message instanceof Transfer transfer) {
                balance -= transfer.amount();
                accounts.get(transfer.to()).tell(new Deposit(transfer.amount(), getSelf()), getSelf());
                paying = true;
            } else if (message instanceof Deposit deposit) {
                balance += deposit.amount();
                deposit.payer().tell(Word.DONE, getSelf());
            } else {
                teller.tell(Savina.Bank.weigh(number, balance), getSelf());
                balance = 0;
            }
        }
    }
}
