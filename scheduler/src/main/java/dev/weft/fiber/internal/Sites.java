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

    private static final int CAPACITY = 1 << (Integer.SIZE - 1 - INDEX_BITS);

    /** The number of every site that comes once the table is full. Such a frame resumes, but ends a trace. */
    private static final int UNNUMBERED = CAPACITY - 2;

    private record Site(StackTraceElement place, int ints) {}

    private static final List<Site> SITES = new ArrayList<>();
    private static final Map<List<Object>, Integer> NUMBERS = new HashMap<>();

    private Sites() {}

    /** Gives a site's id, which is positive. An empty file name means that there is none. */
    public static synchronized int register(String type, String method, String file, int line, int index, int ints) {
        StackTraceElement place = new StackTraceElement(type, method, file.isEmpty() ? null : file, line);
        List<Object> key = List.of(place, ints);
        int number = NUMBERS.getOrDefault(key, SITES.size());
        if (number == SITES.size() && number != UNNUMBERED) {
            SITES.add(new Site(place, ints));
            NUMBERS.put(key, number);
        }
        return (number + 1) << INDEX_BITS | index;
    }

    /** The frames that {@link Frames} holds, the innermost first. Never fails on a torn snapshot. */
    static synchronized List<StackTraceElement> trace(int outermost, int[] ints, int count) {
        List<StackTraceElement> frames = new ArrayList<>();
        int at = Math.min(count, ints.length) - 1;
        for (int id = outermost; ; ) {
            int number = ((id & Integer.MAX_VALUE) >> INDEX_BITS) - 1;
            if (number < 0 || number >= SITES.size()) {
                break;
            }
            Site site = SITES.get(number);
            frames.add(site.place());
            id = id < 0 && at >= 0 ? ints[at] : 0;
            at -= 1 + site.ints();
        }
        Collections.reverse(frames);
        return frames;
    }
}
