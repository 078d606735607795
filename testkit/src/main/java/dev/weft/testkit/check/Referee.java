package dev.weft.testkit.check;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.internal.Inspector;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which of the things that happen in a system fail its test. Safe to share between threads. */
public final class Referee implements Inspector {
    /** Takes each of those. */
    public interface Sink {
        void fail(String text, @Nullable Throwable cause);
    }

    private static final int MOST_CAUSES = 100;

    public final List<Class<? extends Throwable>> expected = new CopyOnWriteArrayList<>();
    public volatile boolean forbidsDeadLetters;
    public volatile boolean forbidsPins;

    private final Sink sink;

    public Referee(Sink sink) {
        this.sink = sink;
    }

    public void oversee(ActorSystem system) {
        Host host = (Host) system;
        host.reportTo(this);
        system.onDeadLetter(letter -> onDeadLetter(letter, host));
    }

    private void onDeadLetter(DeadLetter letter, Host system) {
        if (forbidsDeadLetters && !system.isClosing()) {
            sink.fail(
                    "A dead letter, " + letter.reason() + ", for " + letter.recipient() + ": "
                            + Texts.of(letter.message()),
                    null);
        }
    }

    /** While a system closes, an actor may well fail because another has stopped. Only its assertions count then. */
    @Override
    public void onCrash(ActorRef<?> actor, Throwable cause) {
        if (cause instanceof AssertionError || !((Host) ((Address) actor).system()).isClosing()) {
            onFailure("The " + actor + " crashed", cause);
        }
    }

    public void onFailure(String text, Throwable cause) {
        if (Stream.iterate(cause, link -> link != null, Throwable::getCause)
                .limit(MOST_CAUSES)
                .noneMatch(link -> expected.stream().anyMatch(type -> type.isInstance(link)))) {
            sink.fail(text, cause);
        }
    }

    @Override
    public void onLate(ActorRef<?> actor) {
        sink.fail("The " + actor + " has leaked: it did not stop when its system closed", null);
    }

    public void onPin(String text) {
        if (forbidsPins) {
            sink.fail(text, null);
        }
    }
}
