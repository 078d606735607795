package dev.weft.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.actor.internal.Inbox;
import dev.weft.actor.internal.Occupied;
import dev.weft.actor.internal.Relay;
import dev.weft.actor.internal.TreeHost;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import dev.weft.supervision.Restart;
import dev.weft.supervision.StartException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Supervised workers behind one ref. The pool's actor passes each message on, an ask with it, under the worker's own
 * overflow policy. It restarts its workers one for one, and fails if they use up their restarts.
 *
 * @param <M> the type of the workers' messages
 */
public final class Pool<M> extends BasicActor<M, Void> {
    private record Resize(int size, ReplyTo<Boolean> reply) {}

    /** The workers of these keys have no backlog left. */
    private record Drained(List<Integer> keys, ReplyTo<Boolean> reply) {}

    private final DynamicSpec<Integer, M> spec;
    private final int firstSize;
    private final Routing<? super M> routing;
    private final MailboxConfig mailboxConfig;

    // The workers that are routed to, and their keys. A key is not used again, so a worker may leave in its own time.
    private final List<ActorRef<M>> workers = new ArrayList<>();
    private final List<Integer> keys = new ArrayList<>();
    private int lastKey;

    /** Shared with the other incarnations. */
    private AtomicInteger size = new AtomicInteger();

    private @Nullable DynamicSupervisor<Integer, M> supervisor;

    /** A pool with an unbounded mailbox. */
    public Pool(ChildSpec<M> worker, int size, Routing<? super M> routing) {
        this(worker, size, routing, MailboxConfig.unbounded());
    }

    /**
     * A pool whose workers start in its {@code init()}.
     *
     * @param worker describes each worker. They are permanent, and a number is added to the name
     * @param mailboxConfig of the mailbox in which messages wait to be routed, so its policy is what senders meet
     * @throws IllegalArgumentException if the size is below 1
     */
    public Pool(ChildSpec<M> worker, int size, Routing<? super M> routing, MailboxConfig mailboxConfig) {
        this(workersLike(worker), checked(size), routing, mailboxConfig);
    }

    private Pool(DynamicSpec<Integer, M> spec, int size, Routing<? super M> routing, MailboxConfig mailboxConfig) {
        super(mailboxConfig);
        this.spec = spec;
        this.firstSize = size;
        this.routing = Objects.requireNonNull(routing, "the routing must not be null");
        this.mailboxConfig = mailboxConfig;
    }

    private static <M> DynamicSpec<Integer, M> workersLike(ChildSpec<M> worker) {
        ChildSpec<M> permanent = worker.restart(Restart.PERMANENT);
        return DynamicSpec.of("workers", key -> permanent.named(worker.name() + "-" + key));
    }

    private static int checked(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("a pool needs at least one worker, but got a size of " + size);
        }
        return size;
    }

    /** A new pool like this one, whose workers may together make this many restarts. The default is 3 in 5 seconds. */
    public Pool<M> maxRestarts(int restarts, Duration period) {
        return new Pool<>(spec.maxRestarts(restarts, period), firstSize, routing, mailboxConfig);
    }

    /**
     * Sets the number of workers, for the messages sent from now on and across restarts of the pool. Waits until new
     * workers have started, or those that leave have handled all that they were sent and have stopped.
     *
     * @throws AskException as an ask does. If a worker could not start that is the cause, and the pool keeps those
     *     that did
     * @throws IllegalArgumentException if the size is below 1, or the ref is not that of a pool which has been started
     */
    @SuppressWarnings("unchecked") // a pool looks at each message before it takes it for a worker's
    public static void resize(ActorRef<?> pool, int size, Duration timeout) {
        checked(size);
        if (pool instanceof Occupied local && !local.mayBe(Pool.class)) {
            throw new IllegalArgumentException(pool + " is not a pool, or has yet to start");
        }
        ((ActorRef<Object>) pool).<Boolean>ask(reply -> new Resize(size, reply), timeout);
    }

    @Override
    protected void init() throws InterruptedException {
        size = (AtomicInteger) ((BehaviorHost) system()).keepAcrossRestarts(this, new AtomicInteger(firstSize));
        supervisor = spec.startWithin(this);
        try {
            growTo(size.get());
        } catch (StartException failed) {
            stopWorkers();
            throw failed;
        }
    }

    @Override
    protected Void doRun() throws InterruptedException, ExecutionException {
        Relay<M> relay = ((BehaviorHost) system()).relayOf(this);
        for (long turn = 0; ; ) {
            M message = relay.receive();
            if (message instanceof Resize resize) {
                resize(resize, relay);
            } else if (message instanceof Drained drained) {
                dismiss(drained);
            } else {
                route(message, turn++, relay);
            }
        }
    }

    private void route(M message, long turn, Relay<M> relay) throws InterruptedException {
        List<ActorRef<M>> chosen;
        try {
            chosen = routing.choose(message, workers, turn, relay);
        } catch (Throwable thrown) {
            relay.reject(thrown);
            Task.current().checkKilled();
            return;
        }
        if (!relay.passOn(chosen)) {
            // The link would say so only behind the backlog, which is better left for the next incarnation.
            throw new IllegalStateException("the workers of " + this + " are down");
        }
    }

    private void resize(Resize request, Relay<M> relay) throws InterruptedException, ExecutionException {
        if (routing.keepsOrder() && request.size != workers.size()) {
            CompletableFuture<Boolean> drained = new CompletableFuture<>();
            afterBacklogs(workers, relay, () -> drained.complete(true));
            Fiber.await(drained);
        }
        try {
            growTo(request.size);
        } catch (StartException failed) {
            size.set(workers.size());
            request.reply.fail(failed);
            return;
        }
        size.set(request.size);
        List<ActorRef<M>> leaving = workers.subList(request.size, workers.size());
        if (leaving.isEmpty()) {
            request.reply.send(true);
            return;
        }
        // A stop alone would drain them too, but not across a crash, nor for longer than their shutdown time.
        List<Integer> leavingKeys = keys.subList(request.size, keys.size());
        Drained drained = new Drained(List.copyOf(leavingKeys), request.reply);
        Inbox<Object> inbox = inbox();
        afterBacklogs(leaving, relay, () -> inbox.post(drained));
        leaving.clear();
        leavingKeys.clear();
    }

    private void afterBacklogs(List<ActorRef<M>> some, Relay<M> relay, Runnable then) {
        AtomicInteger left = new AtomicInteger(some.size());
        for (ActorRef<M> worker : some) {
            relay.afterBacklog(worker, () -> {
                if (left.decrementAndGet() == 0) {
                    then.run();
                }
            });
        }
    }

    private void dismiss(Drained drained) {
        for (Integer key : drained.keys) {
            supervisor().remove(key);
        }
        drained.reply.send(true);
    }

    private void growTo(int wanted) {
        while (workers.size() < wanted) {
            workers.add(supervisor().getOrStart(++lastKey));
            keys.add(lastKey);
        }
    }

    @Override
    protected void onStop(ExitReason reason) throws InterruptedException {
        stopWorkers();
    }

    private void stopWorkers() throws InterruptedException {
        supervisor().ref().stop();
        try {
            LocalActor.join(supervisor().ref());
        } catch (ExecutionException killed) {
            // They are over all the same, and the pool's own reason for ending stands.
        } finally {
            supervisor().ref().kill(); // they end with a pool that is killed before they have drained
        }
    }

    @SuppressWarnings("unchecked") // as in resize
    private Inbox<Object> inbox() {
        return (Inbox<Object>) ((TreeHost) system()).inboxOf(this);
    }

    private DynamicSupervisor<Integer, M> supervisor() {
        return Objects.requireNonNull(supervisor);
    }
}
