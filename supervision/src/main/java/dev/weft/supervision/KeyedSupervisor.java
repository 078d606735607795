package dev.weft.supervision;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Inbox;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The actor behind a {@link DynamicSpec}. It waits for no child's {@code init()} or stop, but hears of them, so that a
 * slow child holds up only those who asked for its key. A key stays taken until its child is wholly over.
 */
final class KeyedSupervisor extends SupervisorActor<KeyedSupervisor> {
    private static final class Member extends Child implements Life.Keeper {
        final Object key;
        final Inbox<Step<KeyedSupervisor>> inbox;

        /** Those who wait for its first start, which is over once there are none. */
        final List<ReplyTo<ActorRef<?>>> callers = new ArrayList<>(1);

        /** What waits for the key to be free. */
        final List<Step<KeyedSupervisor>> afterRemoval = new ArrayList<>();

        /** Whether a life of it has ended. The next start publishes it. */
        boolean hasLived;

        Deadlines.@Nullable Due stopBy;

        Member(Node node, Object key, Inbox<Step<KeyedSupervisor>> inbox) {
            super(node);
            this.key = key;
            this.inbox = inbox;
        }

        @Override
        public void onStarted(Life started) {
            if (!hasLived) {
                inbox.post(supervisor -> answerCallers());
            }
        }

        @Override
        public void onEnded(Life ended) {
            inbox.post(supervisor -> supervisor.onEnded(this, ended));
        }

        void start(@Nullable Life awaitedBy) {
            life = new Life(node, this);
            life.awaitedBy = awaitedBy;
            life.begin();
        }

        void answerCallers() {
            callers.forEach(caller -> caller.send(node.ref()));
            callers.clear();
        }
    }

    private final int limit;
    private final Map<Object, Member> members = new LinkedHashMap<>();
    private final Deadlines<KeyedSupervisor> deadlines = new Deadlines<>();

    KeyedSupervisor(Node node, int limit) {
        super(node);
        this.limit = limit;
    }

    @Override
    protected Object doRun() throws InterruptedException {
        while (true) {
            receive().runIn(this);
        }
    }

    void getOrStart(Object key, ChildSpec<?> spec, @Nullable Life caller, ReplyTo<ActorRef<?>> reply) {
        Member member = members.get(key);
        if (member == null && members.size() >= limit) {
            reply.fail(new ChildException(
                    node + " cannot start " + spec + ", since it has its limit of " + limit + " children",
                    ChildException.Reason.LIMIT));
        } else if (member == null) {
            member = new Member(node.add(key, spec), key, inbox());
            members.put(key, member);
            member.callers.add(reply);
            member.start(caller);
        } else if (!member.wanted) {
            member.afterRemoval.add(supervisor -> Requests.serve(
                    (actor, same) -> actor.getOrStart(key, spec, caller, same), supervisor, caller, reply));
        } else if (member.callers.isEmpty() || isStartingChild(caller)) {
            reply.send(member.node.ref());
        } else {
            member.callers.add(reply);
        }
    }

    /** Such a caller does not wait for another's start, since that may be waiting for it. */
    private boolean isStartingChild(@Nullable Life caller) {
        return caller != null && caller.node.isWithin(node) && !caller.hasStarted();
    }

    Optional<ActorRef<?>> find(Object key) {
        return Optional.ofNullable(members.get(key))
                .filter(member -> member.wanted)
                .map(member -> member.node.ref());
    }

    List<Object> keys() {
        return members.values().stream()
                .filter(member -> member.wanted)
                .map(member -> member.key)
                .toList();
    }

    /** @param callerIsChild the child removes itself, and so cannot wait for its end */
    void remove(Object key, boolean callerIsChild, ReplyTo<Boolean> reply) throws InterruptedException {
        Member member = members.get(key);
        if (member == null) {
            reply.send(false);
            return;
        }
        boolean first = member.wanted;
        if (callerIsChild) {
            reply.send(first);
        } else {
            member.afterRemoval.add(supervisor -> reply.send(first));
        }
        if (!first) {
            return;
        }
        member.wanted = false;
        member.node.retire();
        if (member.life == null) {
            forget(member);
        } else if (Stopping.begin(member.life)) {
            member.stopBy = deadlines.add(this, member.node);
        }
    }

    private void onEnded(Member member, Life life) throws InterruptedException {
        member.reap();
        member.hasLived = true;
        Optional<Throwable> failure = life.startFailure();
        if (failure.isPresent() && !member.callers.isEmpty() && !member.node.terms.retryForever) {
            member.wanted = false;
            member.callers.forEach(caller -> caller.fail(StartException.of(member.node, failure.get())));
            member.callers.clear();
        }
        member.answerCallers();
        if (!member.wanted || !life.callsForRestart()) {
            forget(member);
        } else if (mayRestart(member) && !tryDelay(member, failure.isPresent(), supervisor -> member.start(null))) {
            member.start(null);
        }
    }

    private void forget(Member member) throws InterruptedException {
        cancelBackoff(member);
        if (member.stopBy != null) {
            deadlines.cancel(member.stopBy);
        }
        members.remove(member.key);
        member.node.leave();
        member.node.takeDown();
        for (Step<KeyedSupervisor> step : member.afterRemoval) {
            step.runIn(this);
        }
    }

    @Override
    Collection<Member> children() {
        return members.values();
    }

    /** Lets each child go here, since this actor's end lists those that are left without a pause. */
    @Override
    void stopChildren() throws InterruptedException {
        Stopping.together(children());
        for (Member member : children()) {
            member.reap();
            member.node.leave();
            member.node.takeDown();
            pace();
        }
    }
}
