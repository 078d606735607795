package dev.weft.fiber.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the places where frames are saved, so that a suspended fiber can be shown as a stack trace.
 *
 * <p>It keeps only strings and numbers, and a class that is loaded again gets its old numbers, so it holds no class loader
 * and does not grow with redeployments.
 */
public final class Sites {
    /** The low bits of an id are the site's index in its method. The weaver emits the matching mask. */
    private static final int INDEX_BITS = 12;

    private static final int CAPACITY = 1 << (Integer.SIZE - INDEX_BITS);

    /** The number of every site that comes once the table is full. Such a frame resumes, but ends a trace. */
    private static final int UNNUMBERED = CAPACITY - 1;

    private record Site(StackTraceElement place, int ints) {}

    private static final List<Site> SITES = new ArrayList<>();
    private static final Map<List<Object>, Integer> NUMBERS = new HashMap<>();

    private Sites() {}

    /** Gives a site's id. An empty file name means that there is none. */
    public static synchronized int register(String type, String method, String file, int line, int index, int ints) {
        StackTraceElement place = new StackTraceElement(type, method, file.isEmpty() ? null : file, line);
        List<Object> key = List.of(place, ints);
        int number = NUMBERS.getOrDefault(key, SITES.size());
        if (number == SITES.size() && number != UNNUMBERED) {
            SITES.add(new Site(place, ints));
            NUMBERS.put(key, number);
        }
        return number << INDEX_BITS | index;
    }

    /** The frames in a continuation's first {@code count} ints, the innermost first. Never fails on a torn snapshot. */
    public static synchronized List<StackTraceElement> trace(int[] ints, int count) {
        List<StackTraceElement> frames = new ArrayList<>();
        int at = Math.min(count, ints.length) - 1;
        while (at >= 0 && ints[at] >>> INDEX_BITS < SITES.size()) {
            Site site = SITES.get(ints[at] >>> INDEX_BITS);
            frames.add(site.place());
            at -= 1 + site.ints();
        }
        Collections.reverse(frames);
        return frames;
    }
}
