package dev.weft.bench.agent;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongConsumer;

/**
 * One launch of {@link Latency}. A plain thread asks, and spins on a field until the answer is written there. It asks a
 * bare thread through that same field, and an actor through its mailbox.
 */
final class RoundTrips {
    private static final long PHASE_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long LULL_NANOS = Duration.ofMillis(1).toNanos();

    /** The field is the middle one, so that it has a cache line to itself. */
    private static final AtomicLongArray SHARED = new AtomicLongArray(33);

    private static final int FIELD = 16;

    private final LongConsumer ask;
    private final long[] times = new long[1 << 22];

    /** Questions are odd, and each answer is the next number. */
    private long question = -1;

    private RoundTrips(LongConsumer ask) {
        this.ask = ask;
    }

    public static void main(String[] args) throws InterruptedException {
        Responder responder = Responder.named(args[0]);
        RoundTrips trips = new RoundTrips(responder == Responder.BARE_THREADS ? bareThread() : actor(responder));
        trips.time(0);
        trips.time(0);
        long[] steady = trips.time(0);
        long[] afterLulls = trips.time(LULL_NANOS);
        for (double share : new double[] {0.5, 0.99, 0.999}) {
            System.out.println(micros(steady, share));
        }
        System.out.println(micros(afterLulls, 0.5));
        System.out.println(micros(afterLulls, 0.99));
        Thread.sleep(300); // for the JIT to finish
        System.out.println(Jvm.cpuWhileAsleep(Duration.ofSeconds(1)));
        System.exit(0);
    }

    private static double micros(long[] sorted, double share) {
        return (double) sorted[(int) (share * sorted.length)] / 1e3;
    }

    /** A lull is up to twice the given length, so that it does not keep step with a sleeper. */
    private long[] time(long lull) {
        long end = System.nanoTime() + PHASE_NANOS;
        int count = 0;
        for (long now = 0; count == 0 || (count < times.length && now - end < 0); now = System.nanoTime()) {
            if (lull > 0) {
                long due =
                        System.nanoTime() + lull + ThreadLocalRandom.current().nextLong(lull);
                while (System.nanoTime() - due < 0) {
                    Thread.onSpinWait();
                }
            }
            times[count++] = timeOne();
        }
        return Arrays.stream(times, 0, count).sorted().toArray();
    }

    private long timeOne() {
        long asked = question += 2;
        long began = System.nanoTime();
        ask.accept(asked);
        while (SHARED.get(FIELD) != asked + 1) {
            Thread.onSpinWait();
        }
        return System.nanoTime() - began;
    }

    private static LongConsumer bareThread() {
        Thread.ofPlatform().start(() -> {
            for (long asked = 1; ; asked += 2) {
                while (SHARED.get(FIELD) != asked) {
                    Thread.onSpinWait();
                }
                SHARED.setRelease(FIELD, asked + 1);
            }
        });
        return asked -> SHARED.setRelease(FIELD, asked);
    }

    private static LongConsumer actor(Responder responder) {
        ActorRef<String> ref = ActorSystem.builder("latency")
                .scheduler(responder.scheduler())
                .build()
                .spawn(new BasicActor<String, Void>() {
                    @Override
                    protected Void doRun() throws InterruptedException {
                        for (long answer = 2; ; answer += 2) {
                            receive();
                            SHARED.setRelease(FIELD, answer);
                        }
                    }
                });
        return asked -> ref.send("ping");
    }
}
