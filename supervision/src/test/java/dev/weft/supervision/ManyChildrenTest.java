package dev.weft.supervision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** A look at every sibling for each of this many children would take minutes, and so time a test out. */
class ManyChildrenTest extends TreeSuite {
    private static final int MANY = 100_000;

    @Test
    void aSpecChecksEachNameWithoutLookingAtTheOthers() {
        SupervisorSpec spec = SupervisorSpec.oneForOne("root");
        for (int i = 0; i < 2 * MANY; i++) {
            spec = spec.child(worker("w" + i));
        }
        assertThat(spec.children()).hasSize(2 * MANY);
        SupervisorSpec full = spec;
        assertThatThrownBy(() -> full.child(worker("w0"))).hasMessageContaining("already has a child");
    }

    @Test
    void childrenAreAddedAndEndWithoutALookAtTheOthers() throws Exception {
        Supervisor tree = start(SupervisorSpec.oneForOne("root").autoShutdown(AutoShutdown.ALL_SIGNIFICANT));
        Fiber.start(system.scheduler(), "adder", () -> {
                    for (int i = 0; i < MANY; i++) {
                        tree.add(worker("w" + i).restart(Restart.TRANSIENT).significant());
                    }
                })
                .get();
        for (ChildInfo child : tree.children()) {
            @SuppressWarnings("unchecked") // a worker
            ActorRef<Object> worker = (ActorRef<Object>) child.ref();
            worker.send(Worker.EXIT);
        }
        LocalActor.join(tree.ref());
        assertThat(events).hasSize(2 * MANY).noneMatch(event -> event.endsWith(":shutdown"));
    }

    /** On one thread, the first child can reach the last before its stop does only if the supervisor yields. */
    @Test
    void aSupervisorLetsOthersRunWhileItStopsItsChildren() throws Exception {
        AtomicReference<ActorRef<Object>> last = new AtomicReference<>();
        ChildSpec<Object> first = ChildSpec.of("first", () -> new BasicActor<Object, Object>() {
            @Override
            protected Object doRun() throws InterruptedException {
                return receive();
            }

            @Override
            protected void onStop(ExitReason reason) {
                last.get().send("in time");
            }
        });
        try (Scheduler single = Scheduler.agentDispatcher("single", IdleStrategy.parking())) {
            DynamicSupervisor<Integer, Object> many = DynamicSpec.<Integer, Object>of(
                            "many", key -> (key == 0 ? first : worker("w" + key)).scheduler(single))
                    .scheduler(single)
                    .start(system);
            Fiber.start(single, "starter", () -> {
                        for (int key = 0; key < 5_000; key++) {
                            last.set(many.getOrStart(key));
                        }
                    })
                    .get();
            many.ref().stop();
            assertThat(endOf(many.ref())).isEqualTo("shutdown");
        }
        assertThat(received).containsExactly("in time");
    }

    /** On one thread, the child that is killed first finds another alive only if the supervisor yields. */
    @Test
    void aKilledSupervisorLetsOthersRunButKillsEveryChildBeforeItsEndIsHeardOf() throws Exception {
        List<Task> started = new ArrayList<>();
        CompletableFuture<Boolean> allKilledAtFirstEnd = new CompletableFuture<>();
        ChildSpec<Object> child = ChildSpec.of("child", () -> new BasicActor<Object, Object>() {
            @Override
            protected void init() {
                started.add(Task.current());
            }

            @Override
            protected Object doRun() throws InterruptedException {
                return receive();
            }

            @Override
            protected void onStop(ExitReason reason) {
                allKilledAtFirstEnd.complete(started.get(0).isKilled());
            }
        });
        try (Scheduler single = Scheduler.agentDispatcher("single", IdleStrategy.parking())) {
            DynamicSupervisor<Integer, Object> many = DynamicSpec.<Integer, Object>of(
                            "many", key -> child.scheduler(single))
                    .scheduler(single)
                    .start(system);
            BasicActor<Object, Boolean> watcher = new BasicActor<>() {
                @Override
                protected Boolean doRun() throws InterruptedException {
                    for (int key = 0; key < 5_000; key++) {
                        many.getOrStart(key);
                    }
                    watch(many.ref(), exit -> "ended");
                    many.ref().kill();
                    receive();
                    return started.stream().allMatch(Task::isKilled);
                }
            };
            system.spawn(watcher, single);
            assertThat(watcher.get()).isTrue();
            assertThat(allKilledAtFirstEnd.get()).isFalse();
        }
    }
}
