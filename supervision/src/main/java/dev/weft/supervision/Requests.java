package dev.weft.supervision;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Task;
import dev.weft.supervision.SupervisorActor.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Asks a supervisor. As in OTP there is no timeout, since a start or a stop may take any time; so a request that the
 * supervisor could never get to is refused.
 */
final class Requests {
    /** Runs in the supervisor, and replies then or later. It may refuse by throwing as the public methods do. */
    interface Request<S, R> {
        @Suspendable
        void runIn(S supervisor, ReplyTo<R> reply) throws InterruptedException;
    }

    private Requests() {}

    static <S extends SupervisorActor<S>, R> R ask(Node target, Request<S, R> request) {
        Life caller = caller(target);
        refuseDeadlock(target, caller);
        ActorRef<Step<S>> ref = target.ref();
        try {
            return ref.<R>ask(reply -> supervisor -> serve(request, supervisor, caller, reply), Terms.UNLIMITED);
        } catch (AskException failed) {
            if (failed.reason() == AskException.Reason.FAILED
                    && failed.getCause() instanceof RuntimeException refusal) {
                refusal.fillInStackTrace();
                throw refusal;
            }
            throw failed;
        }
    }

    static <S extends SupervisorActor<S>, R> void serve(
            Request<S, R> request, S supervisor, @Nullable Life caller, ReplyTo<R> reply) throws InterruptedException {
        Life serving = Objects.requireNonNull(supervisor.node.latest);
        serving.client = caller;
        try {
            request.runIn(supervisor, reply);
        } catch (ChildException | StartException refusal) {
            reply.fail(refusal);
        } finally {
            serving.client = null;
        }
    }

    /** The life of the calling actor, if it is supervised. */
    static @Nullable Life caller(Node any) {
        return any.tree.host.observerOfCaller() instanceof Life life ? life : null;
    }

    private static void refuseDeadlock(Node target, @Nullable Life caller) {
        if (Task.current().isShielded()) {
            throw new IllegalStateException("a listener cannot wait for " + target
                    + ", which may be waiting for the listener. Have an actor or a fiber make the call");
        }
        Node needed = target; // or the supervisor that has yet to start it
        while (!needed.isOccupied() && !needed.slot.isRetired() && needed.parent != null) {
            needed = needed.parent;
        }
        if (holdsUp(caller, needed, new ArrayList<>(0))) {
            throw new IllegalStateException(target + " cannot answer " + Task.current() + ", since " + needed
                    + " is busy starting or stopping a child, and waits for this very call to return."
                    + " Make the call from doRun()");
        }
    }

    /** Whether the supervisor is that life, or waits for it. A wait that was given up may leave a cycle behind. */
    private static boolean holdsUp(@Nullable Life life, Node supervisor, List<Life> seen) {
        if (life == null || seen.contains(life)) {
            return false;
        }
        seen.add(life);
        Life client = life.client;
        return life.node == supervisor
                || holdsUp(life.awaitedBy, supervisor, seen)
                || (client != null && !client.hasEnded() && holdsUp(client, supervisor, seen));
    }
}
