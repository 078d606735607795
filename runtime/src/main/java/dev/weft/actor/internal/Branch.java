package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in a supervision tree, as a dump sees it. Any thread may ask, and none waits. */
public interface Branch {
    ActorRef<?> address();

    @Nullable
    Branch above();

    /** In any order, which is cheaper than that of their starts. */
    List<? extends Branch> below();

    /** Sorts the branches below one in the order of their starts, if the sort is stable. */
    long order();

    /** What kind of supervisor it is. Null for a worker. */
    @Nullable
    String kind();

    long restarts();

    @Nullable
    Throwable lastFailure();
}
