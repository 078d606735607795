package dev.weft.cluster.chaos;

import dev.weft.cluster.chaos.Event.Accepted;
import dev.weft.cluster.chaos.Event.Access;
import dev.weft.cluster.chaos.Event.Refused;
import dev.weft.cluster.chaos.Event.Use;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A number for each key. It checks the token, as the manual asks of a user's storage, and nothing else. */
final class Store {
    record Reply(boolean accepted, long value) {}

    private final Map<Integer, Long> highestTokens = new HashMap<>();
    private final Map<Integer, Long> values = new HashMap<>();
    private final Consumer<Event> history;

    Store(Consumer<Event> history) {
        this.history = history;
    }

    synchronized Reply serve(Access access) {
        int key = access.life().key();
        long token = access.life().token();
        boolean accepted = highestTokens.merge(key, token, Math::max) == token;
        if (accepted && access.use() != Use.LOAD) {
            values.put(key, access.value());
        }
        history.accept(accepted ? new Accepted(access) : new Refused(access));
        return new Reply(accepted, values.getOrDefault(key, 0L));
    }
}
