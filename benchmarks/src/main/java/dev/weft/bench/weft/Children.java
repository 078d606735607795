package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.bench.work.Crashes;
import dev.weft.bench.work.Crashes.Order;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.fiber.Fiber;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;

/** {@link Work.Children} on Weft. */
final class Children implements Trial.Rounds {
    private final Work.Children work;
    private final ActorSystem system;
    private final DynamicSupervisor<Integer, Object> supervisor;
    private final AtomicInteger starts;
    private int lastKey;

    private Children(
            Work.Children work,
            ActorSystem system,
            DynamicSupervisor<Integer, Object> supervisor,
            AtomicInteger starts) {
        this.work = work;
        this.system = system;
        this.supervisor = supervisor;
        this.starts = starts;
    }

    static Children start(Work.Children work, ActorSystem system) {
        Restart.WEFT_LOG.setLevel(Level.OFF);
        AtomicInteger starts = new AtomicInteger();
        Crashes crashes = new Crashes();
        DynamicSpec<Integer, Object> spec =
                DynamicSpec.of("supervisor", key -> ChildSpec.of("child-" + key, () -> new Child(starts, crashes)));
        Children trial = new Children(
                work,
                system,
                spec.maxRestarts(Integer.MAX_VALUE, Duration.ofMillis(1)).start(system),
                starts);
        try {
            Fiber.start(system.scheduler(), "starter", trial::startOthers).get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException("the other children did not start", e);
        }
        return trial;
    }

    @Override
    public long round() throws Exception {
        return Fiber.start(system.scheduler(), "client", this::cycle).get();
    }

    private void startOthers() {
        while (lastKey < work.others()) {
            supervisor.getOrStart(++lastKey);
        }
    }

    private long cycle() {
        long sum = 0;
        for (int i = 0; i < work.cycles(); i++) {
            int before = starts.get();
            ActorRef<Object> child = supervisor.getOrStart(++lastKey);
            child.send(Order.CRASH);
            int after = child.ask(reply -> reply, Work.Ask.TIMEOUT);
            sum += supervisor.remove(lastKey) ? after - before : 0;
        }
        return sum;
    }

    private static final class Child extends BasicActor<Object, Void> {
        private final AtomicInteger starts;
        private final Crashes crashes;

        Child(AtomicInteger starts, Crashes crashes) {
            this.starts = starts;
            this.crashes = crashes;
        }

        @Override
        @SuppressWarnings("unchecked") // the only kind of ask
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                if (message instanceof Order order) {
                    crashes.obey(order);
                } else {
                    ((ReplyTo<Integer>) message).send(starts.get());
                }
            }
        }

        @Override
        protected void init() {
            starts.incrementAndGet();
        }
    }
}
