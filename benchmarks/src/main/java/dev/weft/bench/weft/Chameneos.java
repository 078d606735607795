package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Mall;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Chameneos.Change;
import dev.weft.bench.work.Savina.Chameneos.Meet;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;

/** {@link Savina.Chameneos} on Weft. */
final class Chameneos implements Trial.Rounds {
    private final Savina.Chameneos work;
    private final Results results = new Results();
    private final List<ActorRef<Object>> creatures = new ArrayList<>();
    private final ActorRef<Object> broker;

    Chameneos(Savina.Chameneos work, ActorSystem system) {
        this.work = work;
        broker = system.spawn(new Broker());
        for (int i = 0; i < work.creatures(); i++) {
            creatures.add(system.spawn(new Creature(i)));
        }
    }

    @Override
    public long round() throws Exception {
        broker.send(Word.START);
        return results.sumOfNext(creatures.size());
    }

    private final class Broker extends BasicActor<Object, Void> {
        private final Mall mall = new Mall();

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                if (receive() instanceof Meet meet) {
                    switch (mall.admit(meet.creature())) {
                        case WAIT -> {}
                        case VISIT -> creatures.get(mall.host()).send(meet);
                        case FADE -> creatures.get(meet.creature()).send(Word.FADE);
                    }
                } else {
                    mall.open(work);
                    for (ActorRef<Object> creature : creatures) {
                        creature.send(Word.START);
                    }
                }
            }
        }
    }

    private final class Creature extends BasicActor<Object, Void> {
        private final int number;
        private int colour;
        private int meetings;

        Creature(int number) {
            this.number = number;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                if (message instanceof Meet visitor) {
                    colour = Savina.Chameneos.complement(colour, visitor.colour());
                    meetings++;
                    creatures.get(visitor.creature()).send(new Change(colour));
                } else if (message instanceof Change change) {
                    colour = change.colour();
                    meetings++;
                } else if (message == Word.START) {
                    colour = Savina.Chameneos.firstColour(number);
                    meetings = 0;
                } else {
                    results.report(meetings);
                    continue;
                }
                broker.send(new Meet(number, colour));
            }
        }
    }
}
