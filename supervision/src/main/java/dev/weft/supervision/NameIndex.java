package dev.weft.supervision;

import dev.weft.fiber.internal.Log;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The nodes of a tree by name, but for those that go by a key, and those that are an actor's own. */
final class NameIndex {
    private final Map<String, Set<Node>> byName = new HashMap<>();

    /** Adds a node and those planned below it. */
    void add(Node node) {
        if (isNamed(node)) {
            synchronized (this) {
                byName.computeIfAbsent(node.terms.name, name -> new LinkedHashSet<>(2))
                        .add(node);
            }
            node.planned.forEach(this::add);
        }
    }

    void remove(Node node) {
        if (isNamed(node)) {
            synchronized (this) {
                byName.computeIfPresent(node.terms.name, (name, nodes) -> {
                    nodes.remove(node);
                    return nodes.isEmpty() ? null : nodes;
                });
            }
            node.planned.forEach(this::remove);
        }
    }

    private static boolean isNamed(Node node) {
        return node.parent == null || node.parent.spec instanceof SupervisorSpec;
    }

    /** The one node of the spec's name and kind within the start node or, if none is, within its nearest ancestor. */
    Node find(Node start, Spec<?> wanted) {
        List<Node> candidates = named(wanted.name()).stream()
                .filter(node -> node.spec.getClass() == wanted.getClass() && !isReplaced(node))
                .toList();
        for (Node scope = start; scope != null; scope = scope.parent) {
            Node within = scope;
            List<Node> found =
                    candidates.stream().filter(node -> node.isWithin(within)).toList();
            if (found.size() == 1) {
                return found.get(0);
            } else if (found.size() > 1) {
                throw new IllegalArgumentException(
                        "the name " + Log.quote(wanted.name()) + " is ambiguous in " + scope + ": " + found);
            }
        }
        throw new IllegalArgumentException("the tree of " + start + " has no " + wanted);
    }

    private synchronized List<Node> named(String name) {
        return List.copyOf(byName.getOrDefault(name, Set.of()));
    }

    /** Whether it, or a node above it, has been deleted and another added under that name. */
    private static boolean isReplaced(Node node) {
        Node parent = node.parent;
        return parent != null && ((node.key == null && parent.added(node.terms.name) != null) || isReplaced(parent));
    }
}
