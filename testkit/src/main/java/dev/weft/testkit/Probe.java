package dev.weft.testkit;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.fiber.internal.Engine;
import dev.weft.testkit.check.States;
import dev.weft.testkit.check.Texts;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An actor that a test speaks for. Each expectation waits for the next thing to come, a message or the end of a watched
 * actor, and throws an {@link AssertionError} if that is another or if none comes in time. Any strand may send to it,
 * and one at a time may expect.
 *
 * @param <M> the type of its messages
 */
public final class Probe<M> {
    private final Ear ear;
    private final String name;
    private final Duration patience;

    private static final class Ear extends BasicActor<Object, Void> implements Infrastructure {
        final Channel<Heard> heard = Channels.newChannel(-1);

        /** What came after a silence whose end was late. */
        volatile @Nullable Heard putBack;

        Ear(String name) {
            super(name);
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                heard.send(new Heard(receive(), now()));
            }
        }

        long now() {
            return system().scheduler().nanoTime();
        }

        @Nullable
        Heard take(Duration timeout) throws InterruptedException {
            Heard first = putBack;
            putBack = null;
            return first != null ? first : heard.receive(timeout);
        }
    }

    private record Heard(Object thing, long time) {}

    private record End(ActorRef<?> actor, ExitReason reason) {
        End(ExitMessage exit) {
            this(exit.actor(), exit.reason());
        }

        @Override
        public String toString() {
            return "the end of " + actor + ", " + reason;
        }
    }

    private Probe(Ear ear, String name, Duration patience) {
        this.ear = ear;
        this.name = name;
        this.patience = patience;
    }

    static <M> Probe<M> spawn(ActorSystem system, String name) {
        Ear ear = new Ear(name);
        system.spawn(ear);
        return new Probe<>(ear, name, Duration.ofSeconds(10));
    }

    /** What the code under test sends to. */
    @SuppressWarnings("unchecked")
    public ActorRef<M> ref() {
        return (ActorRef<M>) ear.ref();
    }

    /** The same probe, waiting so long for each expectation. The default is 10 seconds. */
    public Probe<M> within(Duration timeout) {
        return new Probe<>(ear, name, Objects.requireNonNull(timeout, "timeout"));
    }

    /** Expects an equal message. */
    public void expect(M message) throws InterruptedException {
        Object next = next(Texts.of(Objects.requireNonNull(message, "message")));
        if (!Objects.deepEquals(message, next)) {
            throw mismatch(Texts.of(message), next);
        }
    }

    /** Expects a message of the type, and gives it. */
    public <T extends M> T expectA(Class<T> type) throws InterruptedException {
        Object next = next("a " + type.getName());
        if (!type.isInstance(next) || next instanceof End) {
            throw mismatch("a " + type.getName(), next);
        }
        return type.cast(next);
    }

    /** Expects a request of the type, answers it through its slot, and gives it. */
    public <T extends M, R extends @Nullable Object> T reply(Class<T> type, Function<T, ReplyTo<R>> slot, R reply)
            throws InterruptedException {
        T request = expectA(type);
        slot.apply(request).send(reply);
        return request;
    }

    /** From now on the actor's end comes to this probe. If it is down already, the reason is {@code NoActor}. */
    public void watch(ActorRef<?> actor) {
        ear.watch(actor, End::new);
    }

    /** Expects the end of an actor that it {@linkplain #watch watches}, and gives the reason. */
    public ExitReason expectExit(ActorRef<?> actor) throws InterruptedException {
        Object next = next("the end of " + actor);
        if (next instanceof End end && end.actor.equals(actor)) {
            return end.reason;
        }
        throw mismatch("the end of " + actor, next);
    }

    /** Expects that nothing has come, and that nothing does for so long. */
    public void expectSilence(Duration time) throws InterruptedException {
        long began = ear.now();
        Heard next = ear.take(time);
        if (next != null
                && next.time > began
                && Duration.ofNanos(next.time - began).compareTo(time) >= 0) {
            ear.putBack = next;
        } else if (next != null) {
            throw mismatch("silence for " + time.toMillis() + " ms", next.thing);
        }
    }

    private Object next(String expected) throws InterruptedException {
        Heard next = ear.take(patience);
        if (next == null) {
            Engine engine = (Engine) ear.system().scheduler();
            String state = engine.isSimulated() ? "" : "\n  " + String.join("\n  ", States.of(engine.tasks()));
            throw new AssertionError(this + " expected " + expected + ", but nothing came within " + patience.toMillis()
                    + " ms" + state);
        }
        return next.thing;
    }

    private AssertionError mismatch(String expected, Object found) {
        String type = found instanceof End ? "" : " (a " + found.getClass().getName() + ")";
        return new AssertionError(this + " expected " + expected + ", but got " + Texts.of(found) + type);
    }

    @Override
    public String toString() {
        return "The probe " + Texts.of(name);
    }
}
