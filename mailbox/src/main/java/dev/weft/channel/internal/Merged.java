package dev.weft.channel.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads several sources in turn. */
public final class Merged<T> extends Source<T> {
    private final List<Source<? extends T>> sources;

    /** Where the next poll starts. Receivers that race for it only disturb the turns. */
    private int turn;

    public Merged(List<Source<? extends T>> sources) {
        this.sources = sources;
    }

    @Override
    protected @Nullable T poll(Attempt attempt) throws InterruptedException {
        if (!attempt.holdsMessage() && ending() != null) {
            return null; // one has failed, however much the others have
        }
        int start = turn;
        for (int i = 0; i < sources.size(); i++) {
            int at = (start + i) % sources.size();
            T message = sources.get(at).poll(attempt);
            if (message != null) {
                turn = at + 1;
                return message;
            }
        }
        return null;
    }

    @Override
    protected @Nullable Ending ending() {
        Ending ofAll = Ending.NORMAL;
        for (Source<? extends T> source : sources) {
            Ending ending = source.ending();
            if (ending == null) {
                ofAll = null;
            } else if (ending.cause() != null) {
                return ending;
            }
        }
        return ofAll;
    }

    @Override
    public void close() {
        sources.forEach(Source::close);
    }

    @Override
    public String toString() {
        return "a merge of " + sources;
    }
}
