package dev.weft.bench.loom;

import dev.weft.bench.work.Mall;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Chameneos.Change;
import dev.weft.bench.work.Savina.Chameneos.Meet;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** {@link Savina.Chameneos} on virtual threads. */
final class Chameneos implements Trial.Rounds {
    private final Savina.Chameneos work;
    private final Results results = new Results();
    private final List<BlockingQueue<Object>> creatures = new ArrayList<>();
    private final BlockingQueue<Object> broker;

    Chameneos(Savina.Chameneos work, Queues queues) {
        this.work = work;
        broker = queues.create(work.creatures());
        for (int i = 0; i < work.creatures(); i++) {
            int number = i;
            BlockingQueue<Object> inbox = queues.create(1);
            creatures.add(inbox);
            Body.start(() -> live(number, inbox));
        }
        Body.start(this::arrange);
    }

    @Override
    public long round() throws Exception {
        broker.put(Word.START);
        return results.sumOfNext(creatures.size());
    }

    private void arrange() throws InterruptedException {
        Mall mall = new Mall();
        while (true) {
            if (broker.take() instanceof Meet meet) {
                switch (mall.admit(meet.creature())) {
                    case WAIT -> {}
                    case VISIT -> creatures.get(mall.host()).put(meet);
                    case FADE -> creatures.get(meet.creature()).put(Word.FADE);
                }
            } else {
                mall.open(work);
                for (BlockingQueue<Object> creature : creatures) {
                    creature.put(Word.START);
                }
            }
        }
    }

    private void live(int number, BlockingQueue<Object> inbox) throws InterruptedException {
        int colour = 0;
        int meetings = 0;
        while (true) {
            Object message = inbox.take();
            if (message instanceof Meet visitor) {
                colour = Savina.Chameneos.complement(colour, visitor.colour());
                meetings++;
                creatures.get(visitor.creature()).put(new Change(colour));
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
            broker.put(new Meet(number, colour));
        }
    }
}
