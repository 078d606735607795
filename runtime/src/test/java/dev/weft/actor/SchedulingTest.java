package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.FiberLocal;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

class SchedulingTest extends ActorSuite {
    private void useOneCarrier() {
        use(ActorSystem.builder("narrow").scheduler(SchedulerConfig.defaults().withCarriers(1)));
    }

    @Test
    void anActorRunsOnItsOwnSchedulerAndClosesWithItsSystem() throws Exception {
        try (Scheduler own = Scheduler.forkJoin("own")) {
            Script actor = new Script(self -> {
                while (true) {
                    AskTest.replyTo(self.receive()).send(Thread.currentThread().getName());
                }
            });
            system.spawn(actor, own);
            run(self ->
                    assertThat(actor.ref().<String>ask(reply -> reply, LONG)).startsWith("weft-own-"));
            system.close();
            assertThat(actor.get(0, TimeUnit.SECONDS)).isNull();
            assertThat(Fiber.start(own, "later", () -> "open").get()).isEqualTo("open");
        }
    }

    @Test
    void closingASchedulerKillsItsActorsAndRefusesNewOnes() throws Exception {
        Scheduler own = Scheduler.forkJoin("own");
        Script actor = new Script(Script::receive);
        system.spawn(actor, own);
        own.close();
        assertThatThrownBy(actor::join).hasMessageContaining("Killed");
        Script refused = new Script(self -> {});
        assertThatThrownBy(() -> system.spawn(refused, own)).hasMessageContaining("\"own\" is closed");
        assertThat(start(refused).get()).isEqualTo("done");
    }

    @Test
    void aSystemLeavesABorrowedSchedulerAndItsOtherActorsRunning() throws Exception {
        Script neighbour = mortal();
        try (ActorSystem guest =
                ActorSystem.builder("guest").scheduler(system.scheduler()).build()) {
            guest.spawn(new Script(Script::receive));
        }
        neighbour.ref().send("end");
        assertThat(neighbour.get()).isEqualTo("done");
    }

    @Test
    void busyActorsStarveNeitherAnOutsideSendNorATimer() throws Exception {
        useOneCarrier();
        Script.Body bounce = self -> {
            while (true) {
                ((Script) self.receive()).ref().send(self);
            }
        };
        Script lonely = spawn(bounce);
        lonely.ref().send(lonely);
        spawn(bounce).ref().send(spawn(bounce));
        Script served = spawn(self -> {
            self.startTimer("key", self.receive(), SHORT);
            assertThat(self.receive()).isEqualTo("outside");
        });
        awaitWaiting(served, "a message");
        served.ref().send("outside");
        served.join();
    }

    @Test
    void supportedBlockingCallsHoldUpNobody() throws Exception {
        useOneCarrier();
        CountDownLatch inside = new CountDownLatch(4);
        for (int i = 0; i < 4; i++) {
            spawn(self -> Fiber.blocking(() -> {
                inside.countDown();
                return new CountDownLatch(1).await(5, TimeUnit.MINUTES);
            }));
        }
        inside.await();
        assertThat(dead().get()).isEqualTo("done");
    }

    @Test
    void blockingDirectlyHoldsUpNobodyAndIsReportedOnce() throws Exception {
        use(ActorSystem.builder("narrow")
                .scheduler(SchedulerConfig.defaults().withCarriers(1).withStuckWarning(SHORT)));
        CountDownLatch release = new CountDownLatch(1);
        CompletableFuture<Boolean> blocking = new CompletableFuture<>();
        start(new BasicActor<Object, Object>("hog") {
            @Override
            protected Object doRun() throws InterruptedException {
                blocking.complete(true);
                return release.await(5, TimeUnit.MINUTES);
            }
        });
        blocking.get();
        assertThat(dead().get()).isEqualTo("done");
        if (strands == Strands.FIBERS) {
            await().untilAsserted(() -> assertThat(log.messages("\"hog\""))
                    .singleElement()
                    .asString()
                    .contains("Fiber.blocking"));
        }
        release.countDown();
    }

    @Test
    void aReceiveInsideForEachPinsAndHandlesEachElementOnce() throws Exception {
        pinsOnPurpose = true;
        useOneCarrier();
        List<Object> seen = new ArrayList<>();
        Script actor = spawn(self -> new ArrayList<>(List.of("a", "b")).forEach(element -> {
            seen.add(element);
            assertThat(thrownBy(() -> seen.add(self.receive()))).isNull();
        }));
        awaitWaiting(actor, "a message");
        run(self -> sendAll(actor.ref(), 1, 2));
        actor.join();
        assertThat(seen).containsExactly("a", 1, "b", 2);
        if (strands == Strands.FIBERS) {
            await().untilAsserted(() -> assertThat(log.messages("is pinned"))
                    .singleElement()
                    .asString()
                    .contains("forEach"));
        }
    }

    @Test
    void aLockAndAFiberLocalSurviveAReceive() throws Exception {
        pinsOnPurpose = true;
        useOneCarrier();
        ReentrantLock lock = new ReentrantLock();
        FiberLocal<String> local = new FiberLocal<>();
        Script holder = spawn(self -> {
            local.set("holder");
            lock.lock();
            try {
                self.receive();
            } finally {
                lock.unlock();
            }
            assertThat(local.get()).isEqualTo("holder");
        });
        awaitWaiting(holder, "a message");
        run(self -> {
            local.set("other");
            assertThat(lock.tryLock()).isFalse();
            holder.ref().send("go");
        });
        holder.join();
        assertThat(lock.isLocked()).isFalse();
    }
}
