package dev.weft.bench.scale;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.LocalActor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Ways to hand the same arithmetic to actors. A piece of it is far too short for its carrier to count as stuck, or a
 * spare thread would give one carrier a second processor.
 */
enum Load {
    /** A plain thread spawns an actor for each piece. */
    SPAWNED_BY_A_THREAD,
    SPAWNED_BY_AN_ACTOR,
    /** An actor deals pieces to 64 waiting actors, one each, and collects their answers before it deals again. */
    WOKEN_BY_AN_ACTOR,
    /** The same with one waiting actor for each processor. */
    FEW_WOKEN_BY_AN_ACTOR;

    /** Each step needs the one before, so that a piece takes as long on any thread. */
    static long compute(int piece, int steps) {
        long state = piece;
        for (int i = 0; i < steps; i++) {
            state = (state ^ (state >>> 29)) * 6364136223846793005L + 1;
        }
        return state;
    }

    /** Returns the sum of what all pieces compute. */
    long run(ActorSystem system, int pieces, int steps) throws Exception {
        int workers = switch (this) {
            case SPAWNED_BY_A_THREAD, SPAWNED_BY_AN_ACTOR -> 0;
            case WOKEN_BY_AN_ACTOR -> 64;
            case FEW_WOKEN_BY_AN_ACTOR -> Runtime.getRuntime().availableProcessors();
        };
        if (this == SPAWNED_BY_A_THREAD) {
            return spawnAll(system, pieces, steps);
        }
        return LocalActor.<Long>get(system.spawn(new BasicActor<Long, Long>() {
            @Override
            protected Long doRun() throws Exception {
                return workers == 0 ? spawnAll(system, pieces, steps) : deal(this, workers, pieces, steps);
            }
        }));
    }

    private static long spawnAll(ActorSystem system, int pieces, int steps) throws Exception {
        List<ActorRef<Void>> actors = new ArrayList<>();
        for (int i = 0; i < pieces; i++) {
            int piece = i;
            actors.add(system.spawn(new BasicActor<Void, Long>() {
                @Override
                protected Long doRun() {
                    return compute(piece, steps);
                }
            }));
        }
        long sum = 0;
        for (ActorRef<Void> actor : actors) {
            sum += LocalActor.<Long>get(actor);
        }
        return sum;
    }

    private static long deal(BasicActor<Long, ?> dealer, int count, int pieces, int steps) throws InterruptedException {
        List<ActorRef<Integer>> workers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            workers.add(dealer.system().spawn(new BasicActor<Integer, Void>() {
                @Override
                protected Void doRun() throws InterruptedException {
                    while (true) {
                        dealer.ref().send(compute(receive(), steps));
                    }
                }
            }));
        }
        long sum = 0;
        for (int first = 0; first < pieces; first += count) {
            int dealt = Math.min(count, pieces - first);
            for (int i = 0; i < dealt; i++) {
                workers.get(i).send(first + i);
            }
            for (int i = 0; i < dealt; i++) {
                sum += dealer.receive();
            }
        }
        workers.forEach(ActorRef::stop);
        return sum;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
