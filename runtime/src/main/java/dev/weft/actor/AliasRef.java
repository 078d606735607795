package dev.weft.actor;

import dev.weft.actor.internal.Alias;
import org.jspecify.annotations.Nullable;

/** The ref of an {@link Alias}. */
final class AliasRef<M> extends Ref<M> {
    private final Alias alias;
    private final LocalRef<Object> via;

    @SuppressWarnings("unchecked") // it takes the alias's wrappings
    AliasRef(Alias alias) {
        super(LocalRef.of(alias.via()).system);
        this.alias = alias;
        via = (LocalRef<Object>) alias.via();
    }

    @Override
    public void send(M message) {
        via.send(alias.wrap(checked(message)));
    }

    @Override
    public boolean trySend(M message) {
        return via.trySend(alias.wrap(checked(message)));
    }

    @Override
    public void post(M message) {
        via.post(alias.wrap(checked(message)));
    }

    @Override
    @Nullable
    Stamp stamp() {
        return via.stamp();
    }

    @Override
    boolean trySettleAtOnce(Request request) {
        return via.trySettleAtOnce(wrap(request));
    }

    @Override
    boolean sendRequest(Request request) throws InterruptedException {
        return via.sendRequest(wrap(request));
    }

    @Override
    void postRequest(Request request) {
        via.postRequest(wrap(request));
    }

    private Request wrap(Request request) {
        return new Request(alias.wrap(request.message), request.reply, request.stamp);
    }

    @Override
    public void stop() {
        via.post(alias.wrapStop());
    }

    @Override
    public void kill() {
        via.post(alias.wrapKill());
    }

    @Override
    void link(Incarnation<?> self, boolean failureOnly) {
        throw refusal();
    }

    @Override
    void unlink(Incarnation<?> self) {}

    IllegalArgumentException refusal() {
        return new IllegalArgumentException("the ref of " + alias
                + " outlives each of its actors, so it cannot be watched, linked, exposed or sent to another node."
                + " Each node has such a ref of its own: send the key");
    }

    @Override
    @Nullable
    Throwable lastFailure() {
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AliasRef<?> ref && alias.equals(ref.alias);
    }

    @Override
    public int hashCode() {
        return alias.hashCode();
    }

    @Override
    public String toString() {
        return alias.toString();
    }
}
