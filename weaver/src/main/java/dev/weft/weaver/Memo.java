package dev.weft.weaver;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A cache that holds no lock while it computes. The agent runs under class loaders' locks and calls back into class
 * loaders, so a lock of its own could deadlock. Racing threads may both compute; all get the first result.
 */
final class Memo<K, V> {
    private final Map<K, V> values = new ConcurrentHashMap<>();

    @Nullable
    V get(K key) {
        return values.get(key);
    }

    /** Gives the value to use, which is another thread's if that came first. */
    V keep(K key, V computed) {
        V raced = values.putIfAbsent(key, computed);
        return raced == null ? computed : raced;
    }
}
