package dev.weft.supervision;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The children of an {@link OrderedSupervisor}. Nothing here looks at more than one of them. */
final class Roster<C extends Child> {
    private final Map<String, C> byName = new LinkedHashMap<>();
    private int significantWanted;

    /** Takes a new child, which is wanted. */
    void add(C child) {
        byName.put(child.node.terms.name, child);
        significantWanted += child.node.terms.significant ? 1 : 0;
    }

    void remove(C child) {
        setWanted(child, false);
        byName.remove(child.node.terms.name, child);
    }

    void setWanted(C child, boolean wanted) {
        if (child.node.terms.significant && child.wanted != wanted) {
            significantWanted += wanted ? 1 : -1;
        }
        child.wanted = wanted;
    }

    /** Whether a significant child runs, or is to be started. */
    boolean hasSignificantLeft() {
        return significantWanted > 0;
    }

    Optional<C> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** A view. */
    Collection<C> inStartOrder() {
        return byName.values();
    }
}
