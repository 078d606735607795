package dev.weft.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A list of values for each key. */
final class Multimap<K, V> {
    private final Map<K, List<V>> lists = new HashMap<>();

    void add(K key, V value) {
        List<V> list = lists.get(key);
        if (list == null) {
            list = new ArrayList<>(2);
            lists.put(key, list);
        }
        list.add(value);
    }

    List<V> get(K key) {
        return lists.getOrDefault(key, List.of());
    }

    List<V> remove(K key) {
        List<V> list = lists.remove(key);
        return list == null ? List.of() : list;
    }
}
