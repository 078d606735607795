package dev.weft.bench.scale;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.bench.work.Crashes;
import dev.weft.bench.work.Crashes.Order;
import dev.weft.fiber.Fiber;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** Many children of one supervisor. They are started, the middle one crashes again and again, and all are stopped. */
final class Family {
    private static final int CRASHES = 50_000;
    private static final Duration PERIOD = Duration.ofSeconds(1);

    private final ActorSystem system;
    private final int size;
    private final Meter meter;
    private final Crashes crashes = new Crashes();
    private final LongAdder stops = new LongAdder();

    Family(ActorSystem system, int size, Meter meter) {
        this.system = system;
        this.size = size;
        this.meter = meter;
    }

    void inSpec() throws Exception {
        meter.begin();
        SupervisorSpec spec = oneForOne();
        for (int i = 0; i < size; i++) {
            spec = spec.child(child(i));
        }
        Supervisor supervisor = spec.start(system);
        crashAndStop(supervisor.ref(), supervisor.ref(child(size / 2)));
    }

    void added() throws Exception {
        Supervisor supervisor = oneForOne().start(system);
        meter.begin();
        Fiber.start(system.scheduler(), "adder", () -> {
                    for (int i = 0; i < size; i++) {
                        supervisor.add(child(i));
                    }
                })
                .get();
        crashAndStop(supervisor.ref(), supervisor.ref(child(size / 2)));
    }

    void dynamic() throws Exception {
        DynamicSupervisor<Integer, Order> supervisor = DynamicSpec.<Integer, Order>of("parent", this::child)
                .maxRestarts(Integer.MAX_VALUE, PERIOD)
                .start(system);
        meter.begin();
        Fiber.start(system.scheduler(), "starter", () -> {
                    for (int i = 0; i < size; i++) {
                        supervisor.getOrStart(i);
                    }
                })
                .get();
        crashAndStop(supervisor.ref(), supervisor.getOrStart(size / 2));
    }

    private static SupervisorSpec oneForOne() {
        return SupervisorSpec.oneForOne("parent").maxRestarts(Integer.MAX_VALUE, PERIOD);
    }

    private ChildSpec<Order> child(int number) {
        return ChildSpec.of("child-" + number, () -> new Child(number == size / 2));
    }

    private void crashAndStop(ActorRef<?> supervisor, ActorRef<Order> victim) throws Exception {
        meter.time("start");
        meter.weigh("held");
        int count = Math.min(CRASHES, size);
        for (int i = 0; i < count; i++) {
            victim.send(Order.CRASH);
        }
        victim.send(Order.REPORT);
        Meter.check("The number of restarts", count, crashes.awaitReport());
        meter.time("crash one", count);
        supervisor.stop();
        LocalActor.join(supervisor);
        meter.time("stop");
        Meter.check("The number of orderly stops", size, stops.sum());
    }

    private final class Child extends BasicActor<Order, Void> {
        private final boolean isVictim;

        Child(boolean isVictim) {
            this.isVictim = isVictim;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            if (isVictim) {
                crashes.started();
            }
            while (true) {
                crashes.obey(receive());
            }
        }

        @Override
        protected void onStop(ExitReason reason) {
            stops.add(reason instanceof ExitReason.Shutdown ? 1 : 0);
        }
    }
}
