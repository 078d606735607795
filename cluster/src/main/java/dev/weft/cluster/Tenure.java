package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.LocalActor;
import dev.weft.actor.internal.Inbox;
import dev.weft.cluster.Station.Poke;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Latch;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSupervisor;
import dev.weft.supervision.Restart;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One stay of a shard on this node, run by a fiber: take a claim, run the shard, and give the claim up once that and all its
 * entities have ended.
 *
 * <p>The shard and those who end the stay meet under this object's lock: whichever comes second acts.
 */
final class Tenure {
    private static final long AFTER_FAILURE_MILLIS = 100;

    final Station station;
    final Kind<?> kind;
    final Latch ended = new Latch("the hand-over of a shard");

    /** For the statistics. */
    volatile int entities;

    private final Term term;
    private final int number;
    private final ActorRef<Poke> landlord;
    private final String folder;
    private final String name;
    private volatile @Nullable Claim claim;

    private volatile boolean released;
    private @Nullable ActorRef<?> shard;
    private @Nullable Inbox<Object> inbox;
    private Scheduler.@Nullable Timer limit;

    private Tenure(Station station, Term term, Kind<?> kind, int number, ActorRef<Poke> landlord) {
        this.station = station;
        this.term = term;
        this.kind = kind;
        this.number = number;
        this.landlord = landlord;
        folder = station.layout.shard(kind, number);
        name = term.newClaimName();
    }

    static Tenure begin(Station station, Term term, Landlord.Estate estate, int number, ActorRef<Poke> landlord) {
        Tenure tenure = new Tenure(station, term, estate.kind(), number, landlord);
        term.tenures().add(tenure);
        Fiber.start(station.engine, tenure.toString(), () -> tenure.run(estate.supervisor()));
        return tenure;
    }

    ChildSpec<Object> spec() {
        return ChildSpec.of(Integer.toString(number), () -> new Shard(this)).restart(Restart.TEMPORARY);
    }

    private boolean run(DynamicSupervisor<Tenure, Object> supervisor) throws InterruptedException {
        try {
            Claim taken = Claim.take(station, term, folder, name);
            claim = taken;
            try {
                serve(supervisor);
            } finally {
                taken.end();
                station.node.hide(folder + "/" + name);
            }
            term.keeper.deleteOwn(folder + "/" + name, term.session());
        } catch (ClusterException failed) {
            term.end(failed); // the claim may stand, and only the end of the session is sure to remove it
        } catch (RuntimeException broken) {
            term.end(new ClusterException(ClusterException.Reason.REFUSED, this + " failed with " + broken, broken));
        } finally {
            term.tenures().remove(this);
            ended.open();
            onEnded();
        }
        return true;
    }

    private void serve(DynamicSupervisor<Tenure, Object> supervisor) throws InterruptedException {
        try {
            if (!released) {
                LocalActor.join(supervisor.getOrStart(this));
            }
        } catch (ExecutionException crashedOrKilled) {
            Fiber.sleep(term.isOver() ? 0 : AFTER_FAILURE_MILLIS);
        }
        supervisor.remove(this); // waits for the entities that it has left behind
    }

    Claim claim() {
        return Objects.requireNonNull(claim);
    }

    /** For the shard, which is then found by later claimants and, unless it is on its way out, by couriers. */
    synchronized void onServing(ActorRef<Object> ref, Inbox<Object> notes) {
        shard = ref;
        inbox = notes;
        station.node.expose(folder + "/" + name, ref, Object.class);
        if (term.isOver()) {
            ref.kill();
        } else if (released) {
            beginHandOver(notes);
        } else {
            station.node.hide(folder); // an earlier stay may still be ending
            station.node.expose(folder, ref, Object.class);
        }
    }

    /** Begins the hand-over. If the view still has the shard here, the landlord begins another stay. */
    synchronized void release() {
        if (!released) {
            released = true;
            if (inbox != null) {
                beginHandOver(inbox);
            }
            Station.poke(landlord);
        }
    }

    /** A shard may never get to the note, and an entity's time to stop begins only after its start. */
    private void beginHandOver(Inbox<Object> notes) {
        notes.post(Shard.Note.RELEASE);
        long nanos = TimeUnit.NANOSECONDS.convert(kind.handOver());
        limit = station.engine.startTimer(station.engine.deadlineIn(nanos), () -> {
            station.warn(
                    "hand-over",
                    () -> this + " is killed, since it was not handed over within "
                            + kind.handOver().toMillis() + " ms");
            abort();
        });
    }

    private synchronized void onEnded() {
        release();
        if (limit != null) {
            limit.cancel();
        }
    }

    boolean isReleased() {
        return released;
    }

    /** The term is over, or the time for the hand-over. */
    synchronized void abort() {
        if (shard != null) {
            shard.kill();
        }
    }

    @Override
    public String toString() {
        return "shard " + number + " of " + kind;
    }
}
