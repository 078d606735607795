package dev.weft.weaver;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A cache that holds no lock while it computes. The agent runs under class loaders' locks and calls back into class
 * loaders, so a lock of its own could deadlock. Racing threads may both compute; all get the first result.
 */
final class Memo<K, V> {
    private final Map<K, V> values = new ConcurrentHashMap<>();

    V get(K key, Function<K, V> compute) {
        V known = values.get(key);
        if (known != null) {
            return known;
        }
        V computed = compute.apply(key);
        V raced = values.putIfAbsent(key, computed);
        return raced == null ? computed : raced;
    }
}
