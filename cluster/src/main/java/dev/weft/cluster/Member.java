package dev.weft.cluster;

import dev.weft.remote.NodeAddress;
import java.util.Set;

/**
 * A node in a cluster. Immutable. Later versions may add components, so read it by its accessors.
 *
 * @param id new with each join, also for a node that joins again after it was out of touch
 */
public record Member(String id, NodeAddress address, Set<String> roles) {
    /** Copies the roles. */
    public Member {
        roles = Set.copyOf(roles);
    }
}
