package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Savina.Counting} on Pekko. */
final class Counting implements Trial.Rounds {
    private final Savina.Counting work;
    private final Results results = new Results();
    private final ActorRef counter;
    private final ActorRef producer;

    Counting(Savina.Counting work, ActorSystem system) {
        this.work = work;
        counter = system.actorOf(Props.create(Counter.class, Counter::new));
        producer = system.actorOf(Props.create(Producer.class, Producer::new));
    }

    @Override
    public long round() throws Exception {
        producer.tell(Word.START, ActorRef.noSender());
        return results.next();
    }

    private final class Producer extends UntypedAbstractActor {
        @Override
        public void onReceive(Object message) {
            if (message instanceof Long count) {
                results.report(count);
                return;
            }
            for (int i = 0; i < work.increments(); i++) {
                counter.tell(Word.INCREMENT, getSelf());
            }
            counter.tell(Word.REPORT, getSelf());
        }
    }

    private final class Counter extends UntypedAbstractActor {
        private long count;

        @Override
        public void onReceive(Object message) {
            if (message == Word.INCREMENT) {
                count++;
            } else {
                producer.tell(count, getSelf());
                count = 0;
            }
        }
    }
}
