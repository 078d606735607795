package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Philosophers.Hungry;
import dev.weft.bench.work.Savina.Philosophers.Sated;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Table;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;

/** {@link Savina.Philosophers} on Weft. */
final class Philosophers implements Trial.Rounds {
    private final Savina.Philosophers work;
    private final Results results = new Results();
    private final List<ActorRef<Word>> philosophers = new ArrayList<>();
    private final ActorRef<Object> arbitrator;

    Philosophers(Savina.Philosophers work, ActorSystem system) {
        this.work = work;
        arbitrator = system.spawn(new Arbitrator());
        for (int seat = 0; seat < work.seats(); seat++) {
            philosophers.add(system.spawn(new Philosopher(seat)));
        }
    }

    @Override
    public long round() throws Exception {
        arbitrator.send(Word.START);
        return results.next();
    }

    private final class Arbitrator extends BasicActor<Object, Void> {
        private final Table table = new Table(work, results);

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                if (message instanceof Hungry hungry) {
                    if (table.serve(hungry.seat())) {
                        philosophers.get(hungry.seat()).send(Word.EAT);
                    } else if (work.retries()) {
                        philosophers.get(hungry.seat()).send(Word.DENIED);
                    }
                } else if (message instanceof Sated sated) {
                    table.clear(sated.seat());
                    offer(table.left(sated.seat()));
                    offer(table.right(sated.seat()));
                } else {
                    for (ActorRef<Word> philosopher : philosophers) {
                        philosopher.send(Word.START);
                    }
                }
            }
        }

        private void offer(int seat) {
            if (table.serveIfWaiting(seat)) {
                philosophers.get(seat).send(Word.EAT);
            }
        }
    }

    private final class Philosopher extends BasicActor<Word, Void> {
        private final Hungry hungry;
        private final Sated sated;
        private int mealsLeft;

        Philosopher(int seat) {
            hungry = new Hungry(seat);
            sated = new Sated(seat);
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Word word = receive();
                if (word == Word.EAT) {
                    mealsLeft--;
                    arbitrator.send(sated);
                } else if (word == Word.START) {
                    mealsLeft = work.meals();
                }
                if (mealsLeft > 0) {
                    arbitrator.send(hungry);
                }
            }
        }
    }
}
