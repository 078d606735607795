package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.fiber.internal.Task;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SlotTest {
    @Test
    void aSupervisorThatIsKilledOnItsWayInDoesNotReopenARetiredSlot() throws Exception {
        Slot<Object> slot = new Slot<>(new Stage().system, "child", "child");
        slot.retire();
        CompletableFuture<Task> supervisor = new CompletableFuture<>();
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        Thread thread = new Thread(() -> {
            supervisor.complete(Task.current());
            thrown.set(ActorSuite.thrownBy(slot::prepare));
        });
        synchronized (slot) {
            thread.start();
            await().until(() -> thread.getState() == Thread.State.BLOCKED);
            supervisor.get().kill();
            slot.retire();
        }
        thread.join();
        assertThat(slot.ref().current().hasEnded()).isTrue();
        assertThat(thrown.get()).isInstanceOf(Error.class);
    }
}
