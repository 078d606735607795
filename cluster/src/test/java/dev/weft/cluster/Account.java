package dev.weft.cluster;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** An entity that writes all it does in a journal, which the nodes of a test share. */
final class Account extends BasicActor<Account.Command, Void> {
    sealed interface Command {}

    record Append(String sender, int number) implements Command {}

    record Where(ReplyTo<Place> reply) implements Command {}

    /** Asks another account where it is, and replies with that. */
    record Via(String other, ReplyTo<Place> reply) implements Command {}

    /** Runs an act that the journal keeps under this name. */
    record Perform(String act) implements Command {}

    record Carry(Object load, ReplyTo<Object> reply) implements Command {}

    record Place(String node, String key, long token, int life) {}

    interface Act {
        void run(Lease lease) throws Exception;
    }

    static final class Journal {
        final Map<String, Act> acts = new ConcurrentHashMap<>();
        final Map<String, Place> running = new ConcurrentHashMap<>();
        final Queue<String> faults = new ConcurrentLinkedQueue<>();
        final AtomicInteger lives = new AtomicInteger();
        final AtomicLong appended = new AtomicLong();

        private final Map<String, Long> tokens = new ConcurrentHashMap<>();
        private final Map<List<String>, Integer> lastNumbers = new ConcurrentHashMap<>();

        void onStart(Place place) {
            Place other = running.put(place.key, place);
            if (other != null) {
                faults.add(place + " runs beside " + other);
            }
            if (tokens.merge(place.key, place.token, Math::max) != place.token) {
                faults.add(place + " has an old token");
            }
        }

        void forgetTokens() {
            tokens.clear();
        }

        void onAppend(String key, Append append) {
            Integer last = lastNumbers.put(List.of(key, append.sender), append.number);
            if (append.number != (last == null ? 0 : last + 1)) {
                faults.add(key + " got " + append + " after " + last);
            }
            appended.incrementAndGet();
        }
    }

    private final Journal journal;
    private final Lease lease;
    private final Future<Entities<Command>> accounts;
    private final Place place;

    Account(Journal journal, String node, Lease lease, Future<Entities<Command>> accounts) {
        this.journal = journal;
        this.lease = lease;
        this.accounts = accounts;
        place = new Place(node, lease.key(), lease.token(), journal.lives.incrementAndGet());
    }

    @Override
    protected void init() throws Exception {
        journal.acts.getOrDefault("init " + lease.key(), none -> {}).run(lease);
        journal.onStart(place);
    }

    @Override
    protected Void doRun() throws Exception {
        while (true) {
            Command command = receive();
            if (command instanceof Append append) {
                journal.onAppend(lease.key(), append);
            } else if (command instanceof Where where) {
                where.reply.send(place);
            } else if (command instanceof Via via) {
                via.reply.send(accounts.get().ref(via.other).ask(Where::new, ClusterSuite.LONG));
            } else if (command instanceof Carry carry) {
                carry.reply.send(carry.load);
            } else if (command instanceof Perform perform && perform.act.equals("return")) {
                return null;
            } else if (command instanceof Perform perform) {
                journal.acts.get(perform.act).run(lease);
            }
        }
    }

    @Override
    protected void onStop(ExitReason reason) {
        journal.running.remove(lease.key(), place);
    }
}
