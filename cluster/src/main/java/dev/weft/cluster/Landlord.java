package dev.weft.cluster;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.cluster.Station.Poke;
import dev.weft.supervision.DynamicSupervisor;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.CreateMode;

/** Takes and gives up shards as the view says. It starts last and stops first, and its stop is the graceful leave. */
final class Landlord extends BasicActor<Poke, Void> implements Infrastructure {
    /** The shards of one kind that this node is to keep, by their numbers. */
    record Estate(Kind<?> kind, DynamicSupervisor<Tenure, Object> supervisor, Map<Integer, Tenure> kept) {}

    private final Station station;
    private final List<Estate> estates;

    Landlord(Station station, List<Estate> estates) {
        super(Station.pokesOnly());
        this.station = station;
        this.estates = estates;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        station.follow(self());
        while (true) {
            for (Estate estate : estates) {
                follow(estate, station.term(), station.membership.view().plan(estate.kind.name()));
            }
            receive();
        }
    }

    private void follow(Estate estate, Term term, List<String> plan) {
        for (int shard = 0; shard < estate.kind.shards(); shard++) {
            boolean wanted = shard < plan.size() && plan.get(shard).equals(term.seat.id()) && term.isLive();
            Tenure tenure = estate.kept.get(shard);
            if (tenure != null && (!wanted || tenure.isReleased())) {
                tenure.release();
                estate.kept.remove(shard);
            }
            if (wanted && !estate.kept.containsKey(shard)) {
                estate.kept.put(shard, Tenure.begin(station, term, estate, shard, self()));
            }
        }
    }

    @Override
    protected void onStop(ExitReason reason) throws InterruptedException {
        station.leaving = true;
        Term term = station.term();
        try {
            term.checked()
                    .keeper
                    .create(station.layout.member(term.seat.id()) + Layout.LEAVING, "", CreateMode.EPHEMERAL);
        } catch (ClusterException outOfTouch) {
            term.end(outOfTouch);
        }
        term.tenures().forEach(Tenure::release);
        term.awaitVacant();
    }
}
