package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.internal.ChildSlot;
import dev.weft.fiber.internal.Task;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SlotTest {
    /** Acts at the moment when an actor has a successor, and its watches and links have yet to hear of its end. */
    private record AtHandOver(Runnable action) implements ChildSlot.Observer {
        @Override
        public void onEnded(ExitReason reason, Class<?> inHand, int mailboxDepth) {
            action.run();
        }

        @Override
        public void onStarted() {}

        @Override
        public void onStartFailed(Throwable cause) {}

        @Override
        public void onStuck() {}

        @Override
        public void onAnnounced() {}
    }

    @Test
    void aLinkToTheSuccessorDoesNotTakeThePlaceOfOneThatHasYetToFire() {
        Stage stage = new Stage();
        Incarnation<Object> survivor = stage.actor();
        Slot<Object> slot = new Slot<>(stage.system, "child", "child", null);
        Runnable link = () -> survivor.actor().link(slot.ref());
        slot.start(Stage.brief(), null, new AtHandOver(link));
        link.run();

        slot.ref().current().body();
        assertThat(Stage.noticesOf(survivor)).containsExactly(Exits.NORMAL);

        stage.startIn(slot).body();
        assertThat(Stage.noticesOf(survivor)).containsExactly(Exits.NORMAL);
    }

    @Test
    void aSupervisorThatIsKilledOnItsWayInDoesNotReopenARetiredSlot() throws Exception {
        Slot<Object> slot = new Slot<>(new Stage().system, "child", "child", null);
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
