package dev.weft.channel.internal;

import dev.weft.channel.Transform;
import org.jspecify.annotations.Nullable;

/** Pairs two sources. A message is kept here until its partner comes, so a timeout loses nothing. */
public final class Zipped<A, B, R> extends Source<R> {
    private final Exclusive exclusive = new Exclusive("zip");
    private final Source<A> firsts;
    private final Source<B> seconds;
    private final Transform.OfTwo<? super A, ? super B, ? extends R> function;
    private volatile @Nullable A first;
    private volatile @Nullable B second;

    public Zipped(Source<A> firsts, Source<B> seconds, Transform.OfTwo<? super A, ? super B, ? extends R> function) {
        this.firsts = firsts;
        this.seconds = seconds;
        this.function = SourceStages.given(function);
    }

    @Override
    protected @Nullable R poll(Attempt attempt) throws InterruptedException {
        attempt.occupy(exclusive);
        if (!attempt.holdsMessage() && ending() != null) {
            return null;
        }
        boolean hadNeither = first == null && second == null;
        A one = first != null ? first : firsts.poll(attempt);
        first = one;
        B other = second != null ? second : seconds.poll(attempt);
        second = other;
        if (hadNeither && (one == null) != (other == null)) {
            attempt.lookAgain(); // that may have changed what the other cases are waiting for
        }
        if (one == null || other == null) {
            return null;
        }
        first = null;
        second = null;
        return SourceStages.result(function.apply(one, other), "zip");
    }

    @Override
    protected @Nullable Ending ending() {
        Ending ofFirsts = first == null ? firsts.ending() : null;
        Ending ofSeconds = second == null ? seconds.ending() : null;
        return ofFirsts == null || (ofFirsts.cause() == null && ofSeconds != null) ? ofSeconds : ofFirsts;
    }

    @Override
    public void close() {
        firsts.close();
        seconds.close();
    }

    @Override
    public String toString() {
        return "a zip of " + firsts + " and " + seconds;
    }
}
