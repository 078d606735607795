package dev.weft.bench;

import dev.weft.bench.loom.LoomTrials;
import dev.weft.bench.pekko.PekkoTrials;
import dev.weft.bench.weft.WeftTrials;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.Locale;

/** Weft and its peers. */
enum Contender {
    WEFT,
    PEKKO,
    PEKKO_TUNED,
    VT_LINKED,
    VT_ARRAY;

    boolean runs(Workload workload) {
        return this == WEFT || workload != Workload.FAIRNESS;
    }

    Trial prepare(Work work) throws Exception {
        return switch (this) {
            case WEFT -> WeftTrials.prepare(work);
            case PEKKO -> PekkoTrials.withDefaults(work);
            case PEKKO_TUNED -> PekkoTrials.tuned(work);
            case VT_LINKED -> LoomTrials.onLinkedQueues(work);
            case VT_ARRAY -> LoomTrials.onArrayQueues(work);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
