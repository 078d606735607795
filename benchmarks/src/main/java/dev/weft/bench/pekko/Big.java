package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Big.Ping;
import dev.weft.bench.work.Savina.Big.Pong;
import dev.weft.bench.work.Savina.Big.Tour;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Savina.Big} on Pekko. */
final class Big implements Trial.Rounds {
    private final Savina.Big work;
    private final Results results = new Results();
    private final List<ActorRef> members = new ArrayList<>();

    Big(Savina.Big work, ActorSystem system) {
        this.work = work;
        for (int i = 0; i < work.actors(); i++) {
            int number = i;
            members.add(system.actorOf(Props.create(Member.class, () -> new Member(number))));
        }
    }

    @Override
    public long round() throws Exception {
        for (ActorRef member : members) {
            member.tell(Word.START, ActorRef.noSender());
        }
        return results.sumOfNext(members.size());
    }

    private final class Member extends UntypedAbstractActor {
        private final int number;
        private final Ping ping;
        private final Pong pong;
        private Tour tour;

        Member(int number) {
            this.number = number;
            ping = new Ping(number);
            pong = new Pong(number);
            tour = work.tour(number);
        }

        @Override
        public void onReceive(Object message) {
            if (message instanceof Ping other) {
                members.get(other.from()).tell(pong, getSelf());
            } else if (message == Word.START || tour.answeredBy(((Pong) message).from())) {
                members.get(tour.nextTarget()).tell(ping, getSelf());
            } else {
                results.report(tour.sum());
                tour = work.tour(number);
            }
        }
    }
}
