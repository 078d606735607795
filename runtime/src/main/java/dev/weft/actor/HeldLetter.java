package dev.weft.actor;

import dev.weft.actor.internal.Letter;
import dev.weft.fiber.internal.Task;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link Letter}. */
final class HeldLetter implements Letter {
    private final Incarnation<?> holder;
    private final Object message;
    private final @Nullable Reply<?> reply;
    private final @Nullable Stamp stamp;

    HeldLetter(Incarnation<?> holder, Object message, @Nullable Reply<?> reply) {
        this.holder = holder;
        this.message = message;
        this.reply = reply;
        stamp = holder.ref.stamp();
    }

    @Override
    public Object message() {
        return message;
    }

    @Override
    public void sendTo(ActorRef<?> recipient, Object content) throws InterruptedException {
        Ref<?> to = (Ref<?>) recipient;
        if (reply != null) {
            reply.passedTo = to;
        }
        try {
            if (to instanceof FarRef<?> far) {
                holder.pace(FarRef.COST);
                holder.checkKilled();
                far.route.send(content, reply, Task.NEVER);
            } else {
                LocalRelay.send(
                        holder,
                        (LocalRef<?>) to,
                        reply == null ? Envelope.ifNeeded(content, stamp) : new Request(content, reply, stamp));
            }
        } catch (IllegalArgumentException unsendable) {
            CrashLog.couldNotRoute(holder, content.getClass(), unsendable);
            drop(DeadLetter.Reason.UNSENDABLE, unsendable);
        } catch (InterruptedException | RuntimeException | Error cutShort) {
            drop(DeadLetter.Reason.SENDER_DOWN, null);
            throw cutShort;
        }
    }

    @Override
    public void drop(DeadLetter.Reason reason, @Nullable Throwable cause) {
        holder.ref.system.publish(new DeadLetter(message, holder.ref, reason));
        if (reply != null) {
            boolean unfit = reason == DeadLetter.Reason.UNSENDABLE || reason == DeadLetter.Reason.UNREADABLE;
            reply.giveUp(unfit ? AskException.Reason.REFUSED : AskException.Reason.TARGET_DOWN, cause);
        }
    }
}
