package dev.weft.actor;

import dev.weft.fiber.internal.Log;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The propagators of a system, as one that never throws. A <em>context</em> has a value or null for each, in order. */
final class Propagators {
    private record Guest(String name, ContextPropagator<Object> propagator, FirstFailure failure) {}

    private interface Step {
        @Nullable
        Object apply(ContextPropagator<Object> propagator, int index);
    }

    /** No value for any. */
    final @Nullable Object[] none;

    private final List<Guest> guests;

    @SuppressWarnings("unchecked") // each is given back only its own values, or a string from another node
    Propagators(String system, Map<String, ContextPropagator<?>> byName) {
        guests = byName.entrySet().stream()
                .map(each -> new Guest(
                        each.getKey(),
                        (ContextPropagator<Object>) each.getValue(),
                        new FirstFailure("The propagator " + Log.quote(each.getKey()) + " of " + system)))
                .toList();
        none = new Object[guests.size()];
    }

    boolean isEmpty() {
        return guests.isEmpty();
    }

    /** Gives {@link #none} itself if there is no value. */
    @Nullable
    Object[] capture() {
        return each((propagator, index) -> propagator.capture());
    }

    void restore(@Nullable Object[] context) {
        each((propagator, index) -> {
            propagator.restore(context[index]);
            return null;
        });
    }

    /** Restores a context, and gives the one that was in force. */
    @Nullable
    Object[] swap(@Nullable Object[] context) {
        @Nullable Object[] before = capture();
        restore(context);
        return before;
    }

    @Nullable
    Object[] initial(String actorPath) {
        return each((propagator, index) -> propagator.initial(actorPath));
    }

    @Nullable
    Object[] merge(@Nullable Object[] own, @Nullable Object[] sent) {
        return each((propagator, index) -> {
            Object value = sent[index];
            return value == null ? own[index] : propagator.merge(own[index], value);
        });
    }

    /** What of the present context can cross to another node. */
    Map<String, String> captureTexts() {
        @Nullable Object[] context = capture();
        Map<String, String> texts = context == none ? Map.of() : new LinkedHashMap<>();
        for (int i = 0; i < context.length; i++) {
            if (context[i] instanceof String text) {
                texts.put(guests.get(i).name, text);
            }
        }
        return texts;
    }

    /** Leaves out the names that this system does not know. */
    @Nullable
    Object[] fromTexts(Map<String, String> texts) {
        return each((propagator, index) -> texts.get(guests.get(index).name));
    }

    private @Nullable Object[] each(Step step) {
        @Nullable Object[] results = none;
        for (int i = 0; i < none.length; i++) {
            Guest guest = guests.get(i);
            try {
                Object result = step.apply(guest.propagator, i);
                if (result != null) {
                    results = results == none ? new Object[none.length] : results;
                    results[i] = result;
                }
            } catch (Throwable thrown) {
                guest.failure.report(thrown);
            }
        }
        return results;
    }
}
