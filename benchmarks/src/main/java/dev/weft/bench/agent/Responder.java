package dev.weft.bench.agent;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import java.util.Arrays;
import java.util.Locale;

/** What answers a round trip: a bare thread, or an actor on some scheduler. */
enum Responder {
    BARE_THREADS,
    BUSY_SPIN,
    NO_OP,
    YIELDING,
    BACKOFF,
    SLEEPING,
    SLEEPING_MILLIS,
    PARKING,
    FORK_JOIN;

    static Responder named(String name) {
        return Arrays.stream(values())
                .filter(responder -> responder.toString().equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(name + " is none of " + Arrays.toString(values())));
    }

    Scheduler scheduler() {
        return switch (this) {
            case BARE_THREADS -> throw new IllegalStateException("Bare threads have no scheduler");
            case BUSY_SPIN -> dispatcher(IdleStrategy.busySpin());
            case NO_OP -> dispatcher(IdleStrategy.noOp());
            case YIELDING -> dispatcher(IdleStrategy.yielding());
            case BACKOFF -> dispatcher(IdleStrategy.backoff());
            case SLEEPING -> dispatcher(IdleStrategy.sleepingNanos(1_000));
            case SLEEPING_MILLIS -> dispatcher(IdleStrategy.sleepingMillis(1));
            case PARKING -> dispatcher(IdleStrategy.parking());
            case FORK_JOIN -> Scheduler.forkJoin("latency");
        };
    }

    private static Scheduler dispatcher(IdleStrategy idle) {
        return Scheduler.agentDispatcher("latency", idle);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
