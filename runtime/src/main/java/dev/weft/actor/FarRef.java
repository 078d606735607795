package dev.weft.actor;

import dev.weft.actor.internal.Route;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import org.jspecify.annotations.Nullable;

/** An address in another JVM. */
final class FarRef<M> extends Ref<M> {
    /** In fuel. Encoding a message costs several local sends. */
    static final int COST = 2 * SEND_COST;

    final Route route;

    FarRef(LocalSystem system, Route route) {
        super(system);
        this.route = route;
    }

    @Override
    public void send(M message) {
        checked(message);
        Task self = Task.current();
        self.pace(COST);
        self.engine().note(Deed.SEND, this, message);
        self.checkKilled();
        try {
            route.send(message, null, Task.NEVER);
        } catch (InterruptedException interrupted) {
            throw Waits.cancelled("send to " + this, interrupted);
        }
    }

    @Override
    public boolean trySend(M message) {
        beginSend(message);
        return route.trySend(message);
    }

    @Override
    public void post(M message) {
        beginSend(message);
        route.post(message, null);
    }

    /** The context is captured as the message is encoded. */
    @Override
    @Nullable
    Stamp stamp() {
        return null;
    }

    @Override
    boolean trySettleAtOnce(Request request) {
        return false;
    }

    @Override
    boolean sendRequest(Request request) throws InterruptedException {
        return route.send(request.message, request.reply, request.reply.exactDeadline());
    }

    @Override
    void postRequest(Request request) {
        route.post(request.message, request.reply);
    }

    @Override
    public void stop() {
        Task.beginEffect();
        noteSignal("stop");
        route.stop();
    }

    @Override
    public void kill() {
        Task.beginEffect();
        noteSignal("kill");
        route.kill();
    }

    @Override
    void link(Incarnation<?> self, boolean failureOnly) {
        route.link(self.ties(), failureOnly);
    }

    @Override
    void unlink(Incarnation<?> self) {
        route.unlink(self.ties());
        self.ties().withdrawLinkNotices(this);
    }

    @Override
    @Nullable
    Throwable lastFailure() {
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FarRef<?> far && route.equals(far.route);
    }

    @Override
    public int hashCode() {
        return route.hashCode();
    }

    @Override
    public String toString() {
        return route.toString();
    }
}
