package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Big.Ping;
import dev.weft.bench.work.Savina.Big.Pong;
import dev.weft.bench.work.Savina.Big.Tour;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** {@link Savina.Big} on virtual threads. A queue has room for a ping from everyone, and one more message. */
final class Big implements Trial.Rounds {
    private final Savina.Big work;
    private final Results results = new Results();
    private final List<BlockingQueue<Object>> members = new ArrayList<>();

    Big(Savina.Big work, Queues queues) {
        this.work = work;
        for (int i = 0; i < work.actors(); i++) {
            int number = i;
            BlockingQueue<Object> inbox = queues.create(work.actors() + 1);
            members.add(inbox);
            Body.start(() -> play(number, inbox));
        }
    }

    @Override
    public long round() throws Exception {
        for (BlockingQueue<Object> member : members) {
            member.put(Word.START);
        }
        return results.sumOfNext(members.size());
    }

    private void play(int number, BlockingQueue<Object> inbox) throws InterruptedException {
        Ping ping = new Ping(number);
        Pong pong = new Pong(number);
        Tour tour = work.tour(number);
        while (true) {
            Object message = inbox.take();
            if (message instanceof Ping other) {
                members.get(other.from()).put(pong);
            } else if (message == Word.START || tour.answeredBy(((Pong) message).from())) {
                members.get(tour.nextTarget()).put(ping);
            } else {
                results.report(tour.sum());
                tour = work.tour(number);
            }
        }
    }
}
