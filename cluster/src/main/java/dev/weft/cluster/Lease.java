package dev.weft.cluster;

import dev.weft.fiber.internal.Log;

/** An entity's or a singleton's right to its key. Safe to share between threads, and never waits. */
public final class Lease {
    private final String key;
    private final Claim claim;

    Lease(String key, Claim claim) {
        this.key = key;
        this.claim = claim;
    }

    /** The entity's key, or the singleton's name. */
    public String key() {
        return key;
    }

    /**
     * The fencing token: greater than that of every earlier owner of the key. Give it to the storage with every read and write,
     * and have that refuse a token below the highest that it has seen for the key. Actors that follow each other on one node,
     * after a restart or an idle time, may have the same.
     */
    public long token() {
        return claim.token;
    }

    /** Whether the lease held a moment ago. The JVM may pause right after, so this does not replace the token. */
    public boolean isHeld() {
        return claim.isHeld();
    }

    @Override
    public String toString() {
        return "lease of " + Log.quote(key) + " with token " + token();
    }
}
