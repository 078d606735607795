package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Philosophers.Hungry;
import dev.weft.bench.work.Savina.Philosophers.Sated;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Table;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Savina.Philosophers} on Pekko. */
final class Philosophers implements Trial.Rounds {
    private final Savina.Philosophers work;
    private final Results results = new Results();
    private final List<ActorRef> philosophers = new ArrayList<>();
    private final ActorRef arbitrator;

    Philosophers(Savina.Philosophers work, ActorSystem system) {
        this.work = work;
        arbitrator = system.actorOf(Props.create(Arbitrator.class, Arbitrator::new));
        for (int i = 0; i < work.seats(); i++) {
            int seat = i;
            philosophers.add(system.actorOf(Props.create(Philosopher.class, () -> new Philosopher(seat))));
        }
    }

    @Override
    public long round() throws Exception {
        arbitrator.tell(Word.START, ActorRef.noSender());
        return results.next();
    }

    private final class Arbitrator extends UntypedAbstractActor {
        private final Table table = new Table(work, results);

        @Override
        public void onReceive(Object message) {
            if (message instanceof Hungry hungry) {
                if (table.serve(hungry.seat())) {
                    philosophers.get(hungry.seat()).tell(Word.EAT, getSelf());
                } else if (work.retries()) {
                    philosophers.get(hungry.seat()).tell(Word.DENIED, getSelf());
                }
            } else if (message instanceof Sated sated) {
                table.clear(sated.seat());
                offer(table.left(sated.seat()));
                offer(table.right(sated.seat()));
            } else {
                for (ActorRef philosopher : philosophers) {
                    philosopher.tell(Word.START, getSelf());
                }
            }
        }

        private void offer(int seat) {
            if (table.serveIfWaiting(seat)) {
                philosophers.get(seat).tell(Word.EAT, getSelf());
            }
        }
    }

    private final class Philosopher extends UntypedAbstractActor {
        private final Hungry hungry;
        private final Sated sated;
        private int mealsLeft;

        Philosopher(int seat) {
            hungry = new Hungry(seat);
            sated = new Sated(seat);
        }

        @Override
        public void onReceive(Object word) {
            if (word == Word.EAT) {
                mealsLeft--;
                arbitrator.tell(sated, getSelf());
            } else if (word == Word.START) {
                mealsLeft = work.meals();
            }
            if (mealsLeft > 0) {
                arbitrator.tell(hungry, getSelf());
            }
        }
    }
}
