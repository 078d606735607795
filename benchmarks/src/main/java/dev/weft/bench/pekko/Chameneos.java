package dev.weft.bench.pekko;

import dev.weft.bench.work.Mall;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Chameneos.Change;
import dev.weft.bench.work.Savina.Chameneos.Meet;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Savina.Chameneos} on Pekko. */
final class Chameneos implements Trial.Rounds {
    private final Savina.Chameneos work;
    private final Results results = new Results();
    private final List<ActorRef> creatures = new ArrayList<>();
    private final ActorRef broker;

    Chameneos(Savina.Chameneos work, ActorSystem system) {
        this.work = work;
        broker = system.actorOf(Props.create(Broker.class, Broker::new));
        for (int i = 0; i < work.creatures(); i++) {
            int number = i;
            creatures.add(system.actorOf(Props.create(Creature.class, () -> new Creature(number))));
        }
    }

    @Override
    public long round() throws Exception {
        broker.tell(Word.START, ActorRef.noSender());
        return results.sumOfNext(creatures.size());
    }

    private final class Broker extends UntypedAbstractActor {
        private final Mall mall = new Mall();

        @Override
        public void onReceive(Object message) {
            if (message instanceof Meet meet) {
                switch (mall.admit(meet.creature())) {
                    case WAIT -> {}
                    case VISIT -> creatures.get(mall.host()).tell(meet, getSelf());
                    case FADE -> creatures.get(meet.creature()).tell(Word.FADE, getSelf());
                }
            } else {
                mall.open(work);
                for (ActorRef creature : creatures) {
                    creature.tell(Word.START, getSelf());
                }
            }
        }
    }

    private final class Creature extends UntypedAbstractActor {
        private final int number;
        private int colour;
        private int meetings;

        Creature(int number) {
            this.number = number;
        }

        @Override
        public void onReceive(Object message) {
            if (message instanceof Meet visitor) {
                colour = Savina.Chameneos.complement(colour, visitor.colour());
                meetings++;
                creatures.get(visitor.creature()).tell(new Change(colour), getSelf());
            } else if (message instanceof Change change) {
                colour = change.colour();
                meetings++;
            } else if (message == Word.START) {
                colour = Savina.Chameneos.firstColour(number);
                meetings = 0;
            } else {
                results.report(meetings);
                return;
            }
            broker.tell(new Meet(number, colour), getSelf());
        }
    }
}
