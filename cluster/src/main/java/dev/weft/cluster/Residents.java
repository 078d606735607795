package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Inbox;
import dev.weft.actor.internal.Letter;
import dev.weft.actor.internal.Relay;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Log;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one shard, used by its actor alone. A start or a stop may take any time, so a fiber waits for each, and the
 * key's messages wait here meanwhile.
 */
final class Residents {
    static final int SWEEPS_WHILE_IDLE = 2;

    /** A key that has a ref or a change under way, and never both. */
    static final class Resident {
        private final String key;
        private final Queue<Letter> waiting = new ArrayDeque<>(0);
        private final List<ReplyTo<Boolean>> claimants = new ArrayList<>(0);
        private @Nullable ActorRef<?> ref;

        /** Gives the ref after a start, and nothing after a stop. */
        private @Nullable CompletableFuture<Optional<ActorRef<?>>> change;

        private int quietSweeps;

        private Resident(String key) {
            this.key = key;
        }
    }

    private interface Change {
        @Suspendable
        Optional<ActorRef<?>> make() throws Exception;
    }

    private final Tenure tenure;
    private final Kind<?> kind;
    private final Relay<Object> relay;
    private final Inbox<Object> shard;
    private final DynamicSupervisor<String, ?> supervisor;
    private final Map<String, Resident> byKey = new HashMap<>();
    private boolean draining;

    Residents(Tenure tenure, DynamicSupervisor<String, ?> supervisor, Relay<Object> relay, Inbox<Object> shard) {
        this.tenure = tenure;
        this.relay = relay;
        this.shard = shard;
        kind = tenure.kind;
        this.supervisor = supervisor;
    }

    static <M> DynamicSpec<String, M> specOf(Kind<M> kind, Claim claim) {
        return DynamicSpec.of("keys", key -> kind.childFor(new Lease(key, claim)));
    }

    void open() {
        if (kind.singleton()) {
            admit(kind.name());
        }
    }

    boolean isEmpty() {
        return byKey.isEmpty();
    }

    void deliver(EntityMessage delivery, Letter letter) throws InterruptedException {
        Resident resident = byKey.get(delivery.key());
        boolean isOrder = delivery.message() instanceof Wire.Order;
        if (delivery.message() instanceof Batch.Unreadable unreadable) {
            refuse(letter, unreadable.why());
        } else if (!isOrder && !kind.messages().isInstance(delivery.message())) {
            refuse(
                    letter,
                    new IllegalArgumentException("A message for " + kind + " is no "
                            + kind.messages().getName()));
        } else if (resident != null && isRunning(resident)) {
            pass(resident, letter);
        } else if (resident != null || !isOrder) {
            hold(resident != null ? resident : admit(delivery.key()), letter);
        }
    }

    private void refuse(Letter letter, IllegalArgumentException why) {
        tenure.station.warn("unreadable", () -> Log.quote(String.valueOf(why.getMessage())));
        letter.drop(DeadLetter.Reason.UNREADABLE, why);
    }

    /** One that has ended of its own accord is stopped, which clears its place. */
    private boolean isRunning(Resident resident) {
        if (resident.ref != null && tenure.station.host.isDown(resident.ref)) {
            stop(resident);
        }
        return resident.ref != null;
    }

    private void pass(Resident resident, Letter letter) throws InterruptedException {
        ActorRef<?> ref = Objects.requireNonNull(resident.ref);
        Object message = ((EntityMessage) letter.message()).message();
        resident.quietSweeps = 0;
        if (message == Wire.Order.STOP) {
            stop(resident);
        } else if (message == Wire.Order.KILL) {
            ref.kill();
        } else {
            letter.sendTo(ref, message);
        }
    }

    /** Past the bound the whole shard waits, and so in the end do the senders. */
    private void hold(Resident resident, Letter letter) throws InterruptedException {
        resident.waiting.add(letter);
        while (resident.waiting.size() >= kind.buffer() && resident.change != null) {
            try {
                Fiber.await(resident.change);
            } catch (ExecutionException seenBelow) {
                // Settling drops the letters.
            }
            settle(resident);
        }
    }

    private Resident admit(String key) {
        Resident resident = new Resident(key);
        byKey.put(key, resident);
        tenure.entities = byKey.size();
        start(resident);
        return resident;
    }

    private void start(Resident resident) {
        begin(resident, () -> {
            if (!tenure.claim().awaitRightTo(resident.key)) {
                throw new IllegalStateException("this node no longer holds " + tenure);
            }
            return Optional.of(supervisor.getOrStart(resident.key));
        });
    }

    private void stop(Resident resident) {
        begin(resident, () -> {
            supervisor.remove(resident.key);
            return Optional.empty();
        });
    }

    private void begin(Resident resident, Change change) {
        CompletableFuture<Optional<ActorRef<?>>> outcome = new CompletableFuture<>();
        resident.ref = null;
        resident.change = outcome;
        Fiber.start(tenure.station.engine, "entity", () -> {
            try {
                outcome.complete(change.make());
            } catch (Throwable failed) {
                outcome.completeExceptionally(failed);
            }
            shard.post(resident);
            return true;
        });
    }

    /** Takes in the outcome of a change, unless that has been done. */
    void settle(Resident resident) throws InterruptedException {
        CompletableFuture<Optional<ActorRef<?>>> change = resident.change;
        if (change == null || !change.isDone()) {
            return;
        }
        resident.change = null;
        resident.quietSweeps = 0;
        try {
            resident.ref = change.join().orElse(null);
        } catch (CompletionException failed) {
            if (tenure.claim().isHeld()) {
                tenure.station.warn(kind, () -> "An actor of " + kind + " cannot be started: " + failed.getCause());
            }
            drop(resident, failed.getCause());
            remove(resident);
            return;
        }
        if (resident.ref != null) {
            onStarted(resident);
        } else if (!resident.waiting.isEmpty() || (kind.singleton() && !draining)) {
            start(resident);
        } else {
            remove(resident);
        }
    }

    /** The first letter goes even to an actor that has ended already, or one that never receives would start for ever. */
    private void onStarted(Resident resident) throws InterruptedException {
        for (boolean first = true; !resident.waiting.isEmpty() && (first || isRunning(resident)); first = false) {
            pass(resident, resident.waiting.remove());
        }
        if (draining && resident.ref != null) {
            stop(resident);
        }
    }

    private void remove(Resident resident) {
        byKey.remove(resident.key);
        tenure.entities = byKey.size();
        resident.claimants.forEach(claimant -> claimant.send(true));
    }

    @SuppressWarnings("unchecked") // only its load is asked for
    void sweep() {
        for (Resident resident : byKey.values()) {
            if (isRunning(resident)) {
                boolean busy = relay.loadOf((ActorRef<Object>) Objects.requireNonNull(resident.ref)) > 0;
                resident.quietSweeps = busy ? 0 : resident.quietSweeps + 1;
                if (resident.quietSweeps > SWEEPS_WHILE_IDLE) {
                    stop(resident);
                }
            }
        }
    }

    /** No more messages will come. */
    void drain() {
        draining = true;
        for (Resident resident : byKey.values()) {
            if (resident.ref != null) {
                stop(resident);
            }
        }
    }

    /** Only while draining. */
    void vacate(Wire.Vacate request) {
        Resident resident = byKey.get(request.key());
        if (resident == null) {
            request.reply().send(true);
        } else {
            resident.claimants.add(request.reply());
        }
    }

    void dropAll() {
        byKey.values().forEach(resident -> drop(resident, null));
    }

    private static void drop(Resident resident, @Nullable Throwable cause) {
        for (Letter letter; (letter = resident.waiting.poll()) != null; ) {
            letter.drop(DeadLetter.Reason.RECIPIENT_DOWN, cause);
        }
    }
}
