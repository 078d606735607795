package dev.weft.metrics;

import dev.weft.actor.ContextPropagator;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The observations that have a scope open, outermost first.
 *
 * <p>Handlers keep what a scope has done by thread, so all of a fiber's scopes are closed on the carrier that it leaves, and
 * opened again on the next. The scope object that the actor holds still serves: closing it tells the handlers on the present
 * thread, which undo the scope that was opened there in its place. Micrometer's own accessor knows the innermost scope only.
 */
final class ObservationPropagator implements ContextPropagator<List<Observation>> {
    /** All registries share one thread local. */
    private final ObservationRegistry registry = ObservationRegistry.create();

    @Override
    public @Nullable List<Observation> capture() {
        List<Observation.Scope> scopes = openScopes();
        return scopes.isEmpty()
                ? null
                : scopes.stream().map(Observation.Scope::getCurrentObservation).toList();
    }

    @Override
    public void restore(@Nullable List<Observation> value) {
        List<Observation> wanted = value == null ? List.of() : value;
        List<Observation.Scope> open = openScopes();
        int kept = 0;
        while (kept < Math.min(open.size(), wanted.size())
                && open.get(kept).getCurrentObservation().equals(wanted.get(kept))) {
            kept++;
        }
        try {
            for (int i = open.size() - 1; i >= kept; i--) {
                open.get(i).close();
            }
            wanted.subList(kept, wanted.size()).forEach(Observation::openScope);
        } catch (RuntimeException | Error fromHandler) {
            registry.setCurrentObservationScope(null);
            throw fromHandler;
        }
    }

    /** Takes the sender's innermost only, or the scopes would pile up along a chain of messages. */
    @Override
    public List<Observation> merge(@Nullable List<Observation> own, List<Observation> sent) {
        List<Observation> both = new ArrayList<>(own == null ? List.of() : own);
        both.add(sent.get(sent.size() - 1));
        return both;
    }

    private List<Observation.Scope> openScopes() {
        List<Observation.Scope> scopes = new ArrayList<>();
        Observation.Scope scope = registry.getCurrentObservationScope();
        for (; scope != null; scope = scope.getPreviousObservationScope()) {
            scopes.add(scope);
        }
        Collections.reverse(scopes);
        return scopes;
    }
}
