package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Philosophers.Hungry;
import dev.weft.bench.work.Savina.Philosophers.Sated;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Table;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** {@link Savina.Philosophers} on virtual threads. */
final class Philosophers implements Trial.Rounds {
    private final Savina.Philosophers work;
    private final Results results = new Results();
    private final List<BlockingQueue<Word>> philosophers = new ArrayList<>();
    private final BlockingQueue<Object> arbitrator;
    private final Table table;

    Philosophers(Savina.Philosophers work, Queues queues) {
        this.work = work;
        table = new Table(work, results);
        arbitrator = queues.create(2 * work.seats());
        for (int i = 0; i < work.seats(); i++) {
            int seat = i;
            BlockingQueue<Word> inbox = queues.create(1);
            philosophers.add(inbox);
            Body.start(() -> dine(seat, inbox));
        }
        Body.start(this::arbitrate);
    }

    @Override
    public long round() throws Exception {
        arbitrator.put(Word.START);
        return results.next();
    }

    private void arbitrate() throws InterruptedException {
        while (true) {
            Object message = arbitrator.take();
            if (message instanceof Hungry hungry) {
                if (table.serve(hungry.seat())) {
                    philosophers.get(hungry.seat()).put(Word.EAT);
                } else if (work.retries()) {
                    philosophers.get(hungry.seat()).put(Word.DENIED);
                }
            } else if (message instanceof Sated sated) {
                table.clear(sated.seat());
                offer(table.left(sated.seat()));
                offer(table.right(sated.seat()));
            } else {
                for (BlockingQueue<Word> philosopher : philosophers) {
                    philosopher.put(Word.START);
                }
            }
        }
    }

    private void offer(int seat) throws InterruptedException {
        if (table.serveIfWaiting(seat)) {
            philosophers.get(seat).put(Word.EAT);
        }
    }

    private void dine(int seat, BlockingQueue<Word> inbox) throws InterruptedException {
        Hungry hungry = new Hungry(seat);
        Sated sated = new Sated(seat);
        int mealsLeft = 0;
        while (true) {
            Word word = inbox.take();
            if (word == Word.EAT) {
                mealsLeft--;
                arbitrator.put(sated);
            } else if (word == Word.START) {
                mealsLeft = work.meals();
            }
            if (mealsLeft > 0) {
                arbitrator.put(hungry);
            }
        }
    }
}
