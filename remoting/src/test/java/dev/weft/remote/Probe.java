package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LifecycleMessage;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Answers echoes, ends or crashes when told to, and keeps all else for the test. */
final class Probe extends BasicActor<Object, Object> {
    record Exit(ActorRef<?> actor, ExitReason reason, Object watch) {}

    record Hold(CompletableFuture<Boolean> begun, CompletableFuture<Boolean> released) {}

    final BlockingQueue<Object> kept = new LinkedBlockingQueue<>();

    Probe(MailboxConfig mailbox) {
        super("probe", mailbox);
    }

    @Override
    protected Object doRun() throws Exception {
        while (true) {
            Object message = receive();
            if (message instanceof RemoteSuite.Echo echo) {
                echo.reply().send(echo.value());
            } else if (message instanceof Hold hold) {
                hold.begun.complete(true);
                Fiber.await(hold.released);
            } else if (message instanceof Callback callback) {
                callback.run();
            } else if (message.equals("end")) {
                return "ended";
            } else if (message.equals("crash")) {
                throw new IllegalStateException("told to");
            } else {
                kept.add(message);
            }
        }
    }

    interface Callback {
        void run() throws Exception;
    }

    @Override
    protected Object handleLifecycleMessage(LifecycleMessage message) {
        ExitMessage exit = (ExitMessage) message;
        return new Exit(exit.actor(), exit.reason(), exit.watch());
    }

    /** It receives nothing until the result is run. */
    Runnable hold() {
        Hold hold = new Hold(new CompletableFuture<>(), new CompletableFuture<>());
        ref().send(hold);
        hold.begun.join();
        return () -> hold.released.complete(true);
    }

    Object next() throws InterruptedException {
        Object message = kept.poll(30, TimeUnit.SECONDS);
        assertThat(message).as("the next message").isNotNull();
        return message;
    }

    <T> T next(Class<T> type) throws InterruptedException {
        Object message = next();
        assertThat(message).isInstanceOf(type);
        return type.cast(message);
    }

    /** Of all that has reached its mailbox by now. */
    void assertNothingMore() {
        RemoteSuite.echo(ref(), 0);
        assertThat(kept).isEmpty();
    }
}
