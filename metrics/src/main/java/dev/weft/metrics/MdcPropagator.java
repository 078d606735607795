package dev.weft.metrics;

import dev.weft.actor.ContextPropagator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The whole MDC. The actor's path is kept beside it, so that it is back after the actor has cleared its MDC. */
final class MdcPropagator implements ContextPropagator<MdcPropagator.Entries> {
    record Entries(Map<String, String> map, @Nullable String path) {}

    private static final ThreadLocal<@Nullable String> PATH = new ThreadLocal<>();

    @Override
    public @Nullable Entries capture() {
        Map<String, String> map = MDC.getCopyOfContextMap();
        String path = PATH.get();
        if (map == null || map.isEmpty()) {
            return path == null ? null : initial(path);
        }
        return new Entries(map, path);
    }

    @Override
    public void restore(@Nullable Entries entries) {
        if (entries == null) {
            PATH.set(null);
            MDC.clear();
            return;
        }
        PATH.set(entries.path);
        MDC.setContextMap(entries.map);
        if (entries.path != null) {
            MDC.put(Propagation.ACTOR_KEY, entries.path);
        }
    }

    @Override
    public Entries initial(String actorPath) {
        return new Entries(Map.of(), actorPath);
    }

    @Override
    public Entries merge(@Nullable Entries own, Entries sent) {
        if (own == null) {
            return new Entries(sent.map, null);
        }
        Map<String, String> both = new HashMap<>(own.map);
        both.putAll(sent.map);
        return new Entries(both, own.path);
    }
}
