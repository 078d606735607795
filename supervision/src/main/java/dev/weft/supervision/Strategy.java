package dev.weft.supervision;

import java.util.List;

/** Which children are restarted together with one that has ended. */
enum Strategy {
    ONE_FOR_ONE("one for one"),
    ONE_FOR_ALL("one for all"),
    REST_FOR_ONE("rest for one");

    private final String words;

    Strategy(String words) {
        this.words = words;
    }

    <C> List<C> affected(List<C> inStartOrder, C ended) {
        return switch (this) {
            case ONE_FOR_ONE -> List.of(ended);
            case ONE_FOR_ALL -> List.copyOf(inStartOrder);
            case REST_FOR_ONE -> List.copyOf(inStartOrder.subList(inStartOrder.indexOf(ended), inStartOrder.size()));
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
