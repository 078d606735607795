package dev.weft.agent;

import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The lives inside a composite. The array is replaced under this object's lock, so the driver reads it without one. */
final class Members {
    private volatile Member[] members = {};
    private volatile @Nullable Life whole;
    private boolean closed;

    /** Drivers whose start was refused. Their close hooks must leave the members to the first. */
    private final List<Task> refused = new ArrayList<>();

    Life add(Agent agent) {
        Member member = new Member(agent);
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException(member + " cannot join " + whole + ", which has ended");
            }
            if (Arrays.stream(members).anyMatch(other -> other.agent == agent && other.isLive())) {
                throw new IllegalArgumentException(member + " is in this composite already");
            }
            Member[] more = Arrays.copyOf(members, members.length + 1);
            more[members.length] = member;
            members = more;
        }
        member.wake();
        return member;
    }

    boolean remove(Agent agent) {
        for (Member member : members) {
            if (member.agent == agent && member.isLive()) {
                member.end();
                return true;
            }
        }
        return false;
    }

    synchronized void joinTo(AgentControl control) {
        if (whole != null) {
            refused.add(Task.current());
            throw new IllegalStateException("A composite runs once, and " + whole + " has been started before");
        }
        whole = (Life) control;
    }

    /** Runs the start hooks now. If one fails, so does the whole. */
    void startAll() {
        for (Member member : members) {
            member.start();
            member.failure().ifPresent(whole()::failQuietly);
        }
    }

    int step() {
        long work = 0;
        for (Member member : members) {
            if (!whole().isLive()) {
                break;
            }
            work += Math.max(0, member.step());
            if (member.isOver()) {
                drop(member);
            }
        }
        return (int) Math.min(work, Integer.MAX_VALUE);
    }

    private synchronized void drop(Member ended) {
        members = Arrays.stream(members).filter(member -> member != ended).toArray(Member[]::new);
    }

    void endIfEmpty() {
        if (members.length == 0) {
            whole().end();
        }
    }

    /** A kill of the driver's strand may cut each hook short, but skips none. */
    void close() {
        synchronized (this) {
            if (refused.remove(Task.current())) {
                return;
            }
            closed = true;
        }
        KilledError killed = null;
        for (Member member : closingOrder()) {
            try {
                member.end();
                member.step();
            } catch (KilledError e) {
                killed = e;
            }
        }
        members = new Member[0];
        if (killed != null) {
            throw killed;
        }
    }

    /** Newest first; but an agent that left and came back ends its lives in their order. */
    private List<Member> closingOrder() {
        List<Member> order = new ArrayList<>();
        for (Member member : members) {
            int place = order.size();
            while (place > 0 && order.get(place - 1).agent != member.agent) {
                place--;
            }
            order.add(place, member);
        }
        return order;
    }

    private Life whole() {
        return Objects.requireNonNull(whole);
    }

    final class Member extends Life {
        private Member(Agent agent) {
            super(agent);
        }

        @Override
        public void wake() {
            Life driver = whole;
            if (driver != null) {
                driver.wake();
            }
        }

        @Override
        void onInterrupt(InterruptedException cause) {
            whole().onInterrupt(cause);
        }

        @Override
        void handle(Life source, Throwable error) {
            whole().report(source, error);
        }
    }
}
