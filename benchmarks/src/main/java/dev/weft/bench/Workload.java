package dev.weft.bench;

import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Work;
import dev.weft.bench.work.Work.Remote.Link;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** The workloads, with the size of a round and the unit in which its speed is shown. */
enum Workload {
    PINGPONG(new Work.Rings(1, 2, 100_000), "M round trips/s", 2),
    RING(new Work.Rings(1, 1_000, 250), "M hops/s", 1),
    PAIRS(new Work.Rings(64, 2, 8_000), "M messages/s", 1),
    FANIN(new Work.FanIn(4, 250_000, false), "M messages/s", 1),
    FANIN_RING(new Work.FanIn(4, 250_000, true), "M messages/s", 1),
    RINGBUFFER_SP(new Work.Events(1, 3_000_000, false), "M events/s", 1),
    RINGBUFFER_MP(new Work.Events(3, 1_000_000, false), "M events/s", 1),
    RINGBUFFER_SP_PARKING(new Work.Events(1, 1_500_000, true), "M events/s", 1),
    RINGBUFFER_MP_PARKING(new Work.Events(3, 500_000, true), "M events/s", 1),
    CHANNEL_0(new Work.Pipe(0, 100_000), "M messages/s", 1),
    CHANNEL_16(new Work.Pipe(16, 500_000), "M messages/s", 1),
    CHANNEL_1024(new Work.Pipe(1_024, 1_000_000), "M messages/s", 1),
    ASK(new Work.Ask(50_000, false), "M calls/s", 1),
    ASK_THREAD(new Work.Ask(5_000, true), "M calls/s", 1),
    CALL(new Work.Calls(50_000, false), "M calls/s", 1),
    CALL_PROXY(new Work.Calls(50_000, true), "M calls/s", 1),
    ECHO(new Work.Echo(1_000, 25), "M echoes/s", 1),
    REMOTE_ONEWAY(new Work.Remote(200_000, true, Link.PLAIN), "M messages/s", 1),
    REMOTE_ONEWAY_TLS(new Work.Remote(200_000, true, Link.TLS), "M messages/s", 1),
    REMOTE_PINGPONG(new Work.Remote(2_000, false, Link.PLAIN), "M round trips/s", 1),
    REMOTE_PINGPONG_TLS(new Work.Remote(2_000, false, Link.TLS), "M round trips/s", 1),
    REMOTE_PINGPONG_SPIN(new Work.Remote(2_000, false, Link.SPINNING), "M round trips/s", 1),
    SHARDED(new Work.Remote(200_000, true, Link.SHARDED), "M messages/s", 1),
    SHARDED_MANY(new Work.Remote(200_000, true, Link.SHARDED, 1_000), "M messages/s", 1),
    SHARDED_PINGPONG(new Work.Remote(2_000, false, Link.SHARDED), "M round trips/s", 1),
    SKYNET(new Work.Skynet(1_000_000), "ms", 1),
    IDLE(new Work.Idle(1_000_000), "bytes/actor", 1),
    RESTART(new Work.Restart(20_000), "M restarts/s", 1),
    CHILDREN(new Work.Children(100_000, 5_000), "M cycles/s", 1),
    FAIRNESS(new Work.Fairness(64, 500), "ms", 1),
    COUNTING(new Savina.Counting(1_000_000), "M messages/s", 1),
    FORK_JOIN(new Savina.ForkJoin(60, 10_000), "M messages/s", 1),
    BIG(new Savina.Big(120, 5_000), "M pings/s", 1),
    CHAMENEOS(new Savina.Chameneos(100, 200_000), "M meetings/s", 1),
    PHILOSOPHERS(new Savina.Philosophers(20, 10_000, false), "M meals/s", 1),
    BANK(new Savina.Bank(1_000, 50_000), "M transfers/s", 1),
    PHILOSOPHERS_RETRY(new Savina.Philosophers(20, 10_000, true), "M meals/s", 1);

    /** The six whose ratios are summed up in a geometric mean. */
    static final List<Workload> SAVINA = List.of(COUNTING, FORK_JOIN, BIG, CHAMENEOS, PHILOSOPHERS, BANK);

    static final int IDLE_TARGET_BYTES = 300;

    @SuppressWarnings("ImmutableEnumChecker") // every Work is a record of primitives and enums
    final Work work;

    final String unit;
    private final int operationsPerUnit;

    Workload(Work work, String unit, int operationsPerUnit) {
        this.work = work;
        this.unit = unit;
        this.operationsPerUnit = operationsPerUnit;
    }

    /** Returns the ratio to the best peer that Weft should reach, where one is set. */
    OptionalDouble target() {
        return switch (this) {
            case RING, ASK, REMOTE_PINGPONG -> OptionalDouble.of(4);
            case PINGPONG, FANIN_RING, SKYNET, REMOTE_ONEWAY -> OptionalDouble.of(3);
            case FANIN -> OptionalDouble.of(2);
            case RESTART, RINGBUFFER_MP -> OptionalDouble.of(1.5);
            case PAIRS -> OptionalDouble.of(1.1);
            case ASK_THREAD, RINGBUFFER_SP, ECHO -> OptionalDouble.of(1);
            default -> SAVINA.contains(this) ? OptionalDouble.of(1) : OptionalDouble.empty();
        };
    }

    /** Returns the heap of every contender's JVM. Touching it is most of a launch's start-up, so it is kept small. */
    String heap() {
        return this == SKYNET || this == IDLE ? "2g" : "512m";
    }

    /** Returns how many launches to make of those asked for. A footprint does not vary between them. */
    int launches(int asked) {
        return this == IDLE ? 1 : asked;
    }

    /** Returns how long to warm up. The JIT takes longer over the many paths of a child's whole life, and Artery's. */
    Duration warmUp(Duration asked) {
        return asked.multipliedBy(work instanceof Work.Remote ? 5 : this == CHILDREN ? 2 : 1);
    }

    /** Whether the contenders' JVMs take {@link Turns}. These hold Weft against itself, and the differences are small. */
    boolean takesTurns() {
        return this == CALL
                || this == CALL_PROXY
                || this == CHILDREN
                || (work instanceof Work.Remote remote && remote.link() == Link.SHARDED);
    }

    /** Converts the time of a round to this workload's unit. */
    double score(long operations, double nanos) {
        return this == SKYNET ? nanos / 1e6 : operations * 1e3 / operationsPerUnit / nanos;
    }

    /** Returns how many times better the first score is than the second. */
    double advantage(double score, double other) {
        return this == SKYNET || this == IDLE ? other / score : score / other;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
