package dev.weft.actor;

import dev.weft.actor.internal.Branch;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A walk over the refs of a running system, each once. The engines list only what runs, so a supervised actor leads to
 * its root, and the trees are then walked from there: that finds the children which wait for a restart, or are down.
 */
abstract class Census {
    final LocalSystem system;

    Census(LocalSystem system) {
        this.system = system;
    }

    /** Is told of every task of the system's engines, whether it is an actor or not. */
    void onTask(Engine engine, Task task) {}

    /** Is told of a supervisor before its children. */
    abstract void onRef(LocalRef<?> ref, @Nullable Branch branch);

    final void walk(boolean inStartOrder) {
        Set<Branch> roots = new LinkedHashSet<>();
        for (Engine engine : system.engines) {
            engine.forEachTask(task -> {
                onTask(engine, task);
                if (task instanceof Incarnation<?> actor && actor.ref.system == system) {
                    Branch branch = actor.ref.slot == null ? null : actor.ref.slot.branch;
                    if (branch == null) {
                        onRef(actor.ref, null);
                    } else {
                        roots.add(rootOf(branch));
                    }
                }
            });
        }
        roots.stream()
                .sorted(Comparator.comparing(root -> LocalRef.of(root.address()).path()))
                .forEach(root -> descend(root, inStartOrder));
    }

    private static Branch rootOf(Branch branch) {
        Branch above = branch.above();
        return above == null ? branch : rootOf(above);
    }

    private void descend(Branch branch, boolean inStartOrder) {
        onRef(LocalRef.of(branch.address()), branch);
        List<? extends Branch> below = branch.below();
        if (inStartOrder && below.size() > 1) {
            below = new ArrayList<>(below);
            below.sort(Comparator.comparingLong(Branch::order));
        }
        for (Branch child : below) {
            descend(child, inStartOrder);
        }
    }
}
