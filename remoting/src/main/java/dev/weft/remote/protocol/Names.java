package dev.weft.remote.protocol;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.internal.Log;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The actors that a node exposes. A look-up is an ordinary ask, of the node itself. */
public final class Names {
    /** The names of these two, and of their components, are part of the protocol. */
    record Lookup(String name, ReplyTo<@Nullable Found> reply) {}

    /** The ref is declared to take nothing, so that sending it grants no more than exposing it did. */
    record Found(ActorRef<Void> ref, String type) {}

    static final List<Class<?>> TYPES = List.of(Lookup.class);

    private final Switchboard node;
    private final Map<String, Found> exposed = new ConcurrentHashMap<>();

    Names(Switchboard node) {
        this.node = node;
    }

    @SuppressWarnings("unchecked")
    public void expose(String name, ActorRef<?> ref, Class<?> type) {
        if (node.host.routeOf(ref) != null) {
            throw new IllegalArgumentException(ref + " is not in this JVM, so only its own node can expose it");
        }
        exposed.compute(name, (same, holder) -> {
            if (holder != null && !holder.ref.equals(ref) && !node.host.isDown(holder.ref)) {
                throw new IllegalStateException(
                        node.id + " exposes " + holder.ref + " as " + Log.quote(name) + " already");
            }
            node.refs.exports.export(ref, type);
            return new Found((ActorRef<Void>) ref, type.getName());
        });
    }

    public boolean hide(String name) {
        return exposed.remove(name) != null;
    }

    @Nullable
    Found find(String name) {
        Found found = exposed.get(name);
        return found == null || node.host.isDown(found.ref) ? null : found;
    }

    @SuppressWarnings("NullAway") // the slot takes null
    void answer(Lookup lookup) {
        lookup.reply.send(find(lookup.name));
    }

    @SuppressWarnings("unchecked")
    static <M> Optional<ActorRef<M>> checked(@Nullable Found found, String name, Class<M> type) {
        if (found != null && !isSubtype(type, found.type)) {
            throw new IllegalArgumentException(Log.quote(name) + " is exposed as taking " + Log.quote(found.type)
                    + ", which a " + type.getName() + " is not");
        }
        return Optional.ofNullable(found == null ? null : (ActorRef<M>) found.ref);
    }

    private static boolean isSubtype(@Nullable Class<?> type, String name) {
        return type != null
                && (name.equals(type.getName())
                        || name.equals(Object.class.getName())
                        || isSubtype(type.getSuperclass(), name)
                        || Arrays.stream(type.getInterfaces()).anyMatch(parent -> isSubtype(parent, name)));
    }
}
