package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Big.Ping;
import dev.weft.bench.work.Savina.Big.Pong;
import dev.weft.bench.work.Savina.Big.Tour;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;

/** {@link Savina.Big} on Weft. */
final class Big implements Trial.Rounds {
    private final Savina.Big work;
    private final Results results = new Results();
    private final List<ActorRef<Object>> members = new ArrayList<>();

    Big(Savina.Big work, ActorSystem system) {
        this.work = work;
        for (int i = 0; i < work.actors(); i++) {
            members.add(system.spawn(new Member(i)));
        }
    }

    @Override
    public long round() throws Exception {
        for (ActorRef<Object> member : members) {
            member.send(Word.START);
        }
        return results.sumOfNext(members.size());
    }

    private final class Member extends BasicActor<Object, Void> {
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
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                if (message instanceof Ping other) {
                    members.get(other.from()).send(pong);
                } else if (message == Word.START || tour.answeredBy(((Pong) message).from())) {
                    members.get(tour.nextTarget()).send(ping);
                } else {
                    results.report(tour.sum());
                    tour = work.tour(number);
                }
            }
        }
    }
}
