package dev.weft.remote.protocol;

import dev.weft.actor.ActorRef;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The local actors that have been given ids. They are held weakly: an actor that runs or may be restarted is reachable
 * from its scheduler or supervisor, and to a peer one that is forgotten is the same as one that is down.
 */
final class Exports {
    static final class Export extends WeakReference<ActorRef<?>> {
        final ActorId id;

        /** The types of message that it was exposed or sent as taking. Replaced under the lock. */
        private volatile Class<?>[] accepted = {};

        private Export(ActorRef<?> ref, ActorId id, ReferenceQueue<ActorRef<?>> queue) {
            super(ref, queue);
            this.id = id;
        }

        boolean accepts(Class<?> message) {
            for (Class<?> type : accepted) {
                if (type.isAssignableFrom(message)) {
                    return true;
                }
            }
            return false;
        }
    }

    private final RandomGenerator random;
    private final Map<Long, Export> byNumber = new ConcurrentHashMap<>();

    // Guarded by this object's lock.
    private final Map<ActorRef<?>, Export> byRef = new WeakHashMap<>();
    private final ReferenceQueue<ActorRef<?>> forgotten = new ReferenceQueue<>();
    private long lastNumber;

    Exports(RandomGenerator random) {
        this.random = random;
    }

    /** @param accepts what peers may send it from now on, if anything */
    synchronized ActorId export(ActorRef<?> ref, @Nullable Class<?> accepts) {
        Export export = byRef.get(ref);
        if (export == null) {
            for (Reference<?> gone; (gone = forgotten.poll()) != null; ) {
                byNumber.remove(((Export) gone).id.number());
            }
            export = new Export(ref, new ActorId(++lastNumber, random.nextLong()), forgotten);
            byRef.put(ref, export);
            byNumber.put(lastNumber, export);
        }
        if (accepts != null && !export.accepts(accepts)) {
            Class<?>[] more = Arrays.copyOf(export.accepted, export.accepted.length + 1);
            more[more.length - 1] = accepts;
            export.accepted = more;
        }
        return export.id;
    }

    @Nullable
    Export find(ActorId id) {
        Export export = byNumber.get(id.number());
        return export != null && export.id.key() == id.key() ? export : null;
    }
}
