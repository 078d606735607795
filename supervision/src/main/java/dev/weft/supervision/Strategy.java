package dev.weft.supervision;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Which children are restarted together with one that has ended. */
enum Strategy {
    ONE_FOR_ONE("one for one"),
    ONE_FOR_ALL("one for all"),
    REST_FOR_ONE("rest for one");

    private final String words;

    Strategy(String words) {
        this.words = words;
    }

    <C> List<C> affected(Collection<C> inStartOrder, C ended) {
        return switch (this) {
            case ONE_FOR_ONE -> List.of(ended);
            case ONE_FOR_ALL -> List.copyOf(inStartOrder);
            case REST_FOR_ONE ->
                inStartOrder.stream().dropWhile(child -> !child.equals(ended)).toList();
        };
    }

    /** Which children may start, in order, once one is no longer delayed. No child starts before one that it needs. */
    <C> List<C> startable(Collection<C> inStartOrder, C undelayed, Predicate<C> isDelayed) {
        return switch (this) {
            case ONE_FOR_ONE -> List.of(undelayed);
            case ONE_FOR_ALL -> inStartOrder.stream().anyMatch(isDelayed) ? List.of() : List.copyOf(inStartOrder);
            case REST_FOR_ONE ->
                inStartOrder.stream().takeWhile(isDelayed.negate()).toList();
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
