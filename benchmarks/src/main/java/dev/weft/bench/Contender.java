package dev.weft.bench;

import dev.weft.bench.disruptor.DisruptorEvents;
import dev.weft.bench.loom.LoomEcho;
import dev.weft.bench.loom.LoomTrials;
import dev.weft.bench.netty.NettyEcho;
import dev.weft.bench.pekko.PekkoEnds;
import dev.weft.bench.pekko.PekkoTrials;
import dev.weft.bench.weft.WeftEnds;
import dev.weft.bench.weft.WeftTrials;
import dev.weft.bench.work.EchoClients;
import dev.weft.bench.work.Ends;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.Locale;

/** Weft and its peers. */
enum Contender {
    WEFT,
    PEKKO,
    PEKKO_TUNED,
    VT_LINKED,
    VT_ARRAY,
    DISRUPTOR,
    JOX,
    NETTY,
    VT_SOCKETS,
    /** What a behaviour is held against. */
    BARE_ASK,
    /** What a large dynamic supervisor is held against. */
    FEW_CHILDREN,
    /** What sharded entities are held against. */
    PLAIN_REMOTE;

    boolean runs(Workload workload) {
        return switch (workload.work) {
            case Work.Fairness fairness -> this == WEFT;
            case Work.Calls calls -> this == WEFT || this == BARE_ASK;
            case Work.Children children -> this == WEFT || this == FEW_CHILDREN;
            case Work.Events events -> this == WEFT || this == DISRUPTOR;
            case Work.Pipe pipe -> this == WEFT || this == VT_LINKED || this == VT_ARRAY || this == JOX;
            case Work.Echo echo -> this == WEFT || this == NETTY || this == VT_SOCKETS;
            case Work.Remote remote ->
                switch (remote.link()) {
                    case PLAIN, TLS -> this == WEFT || this == PEKKO || this == PEKKO_TUNED;
                    case SPINNING -> this == WEFT;
                    case SHARDED -> this == WEFT || this == PLAIN_REMOTE;
                };
            default -> this == WEFT || this == PEKKO || this == PEKKO_TUNED || this == VT_LINKED || this == VT_ARRAY;
        };
    }

    Trial prepare(Work work) throws Exception {
        if (work instanceof Work.Remote remote) {
            return this == PLAIN_REMOTE ? FarJvm.prepare(WEFT, remote.plain()) : FarJvm.prepare(this, remote);
        }
        return switch (this) {
            case WEFT -> WeftTrials.prepare(work);
            case PEKKO -> PekkoTrials.withDefaults(work);
            case PEKKO_TUNED -> PekkoTrials.tuned(work);
            case VT_LINKED -> LoomTrials.onLinkedQueues(work);
            case VT_ARRAY -> LoomTrials.onArrayQueues(work);
            case DISRUPTOR -> new DisruptorEvents((Work.Events) work);
            case JOX -> LoomTrials.onJox((Work.Pipe) work);
            case NETTY -> new EchoClients((Work.Echo) work, NettyEcho.start());
            case VT_SOCKETS -> new EchoClients((Work.Echo) work, LoomEcho.start());
            case BARE_ASK -> WeftTrials.prepare(((Work.Calls) work).bare());
            case FEW_CHILDREN -> WeftTrials.prepare(((Work.Children) work).few());
            case PLAIN_REMOTE -> throw new IllegalArgumentException(this + " runs only remote work, not " + work);
        };
    }

    Ends ends() {
        return switch (this) {
            case WEFT -> new WeftEnds();
            case PEKKO, PEKKO_TUNED -> new PekkoEnds(this == PEKKO_TUNED);
            default -> throw new IllegalArgumentException(this + " has no remoting");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
