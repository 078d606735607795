package dev.weft.bench.scale;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Work;
import dev.weft.fiber.Fiber;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** One actor that holds many messages or timers. It is still alive when what it has left is weighed. */
final class Hoards {
    private Hoards() {}

    static void backlog(ActorSystem system, int size, Meter meter) throws Exception {
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        Results results = new Results();
        ActorRef<Integer> sink = system.spawn(new BasicActor<Integer, Integer>() {
            @Override
            protected Integer doRun() throws Exception {
                Fiber.await(gate);
                long sum = 0;
                for (int i = 0; i < size; i++) {
                    sum += receive();
                }
                results.report(sum);
                return receive();
            }
        });
        long expected = new Work.FanIn(1, size, false).checksum();
        meter.begin();
        for (int i = 0; i < size; i++) {
            sink.send(Work.FanIn.item(i));
        }
        meter.time("send");
        meter.weigh("held");
        gate.complete(true);
        Meter.check("The sum of the messages", expected, results.next());
        meter.time("receive");
        meter.weigh("left");
    }

    static void timers(ActorSystem system, int size, Meter meter) throws Exception {
        Results results = new Results();
        ActorRef<Object> keeper = system.spawn(new TimerKeeper(size, results));
        meter.begin();
        keeper.send(Order.START);
        results.next();
        meter.time("start");
        meter.weigh("held");
        keeper.send(Order.CANCEL);
        Meter.check("The number of cancelled timers", size, results.next());
        meter.time("cancel");
        keeper.send(Order.FIRE);
        Meter.check("The sum of the fired timers", Meter.sumBelow(size), results.next());
        meter.time("start and fire");
        meter.weigh("left");
    }

    private enum Order {
        START,
        CANCEL,
        FIRE
    }

    private static final class TimerKeeper extends BasicActor<Object, Void> {
        private final int size;
        private final Results results;
        private final SplittableRandom dice = new SplittableRandom(1);

        TimerKeeper(int size, Results results) {
            this.size = size;
            this.results = results;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Order order = (Order) receive();
                long done = 0;
                for (int key = 0; key < size; key++) {
                    done += obey(order, key) ? 1 : 0;
                }
                results.report(order == Order.FIRE ? sumOfTicks() : done);
            }
        }

        private boolean obey(Order order, Integer key) {
            if (order == Order.CANCEL) {
                return cancelTimer(key);
            }
            long millis = order == Order.FIRE ? 1 : dice.nextLong(3_600_000, 7_200_000);
            startTimer(key, key, Duration.ofMillis(millis));
            return true;
        }

        private long sumOfTicks() throws InterruptedException {
            long sum = 0;
            for (int i = 0; i < size; i++) {
                sum += (Integer) receive();
            }
            return sum;
        }
    }
}
