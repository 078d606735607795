package dev.weft.examples.pipeline;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.LocalActor;
import dev.weft.channel.Channels;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.LongChannel;
import dev.weft.channel.TickerPort;
import dev.weft.fiber.Fiber;
import dev.weft.ring.EventHandler;
import dev.weft.ring.Ring;
import dev.weft.ring.RingBuilder;
import dev.weft.ring.Stage;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sends market ticks through a diamond: a journal and a risk check in parallel, then a pool of workers, which book each
 * accepted tick with its symbol's actor and show its price on a ticker channel. Exits with 1 if a total is wrong.
 */
public final class Pipeline {
    private static final int TICKS = 1_000_000;

    private final LongChannel prices = Channels.newLongChannel(1_024, OverflowPolicy.DISPLACE);
    private final List<ActorRef<Integer>> positions;
    private long journalled;
    private boolean balanced = true;

    private Pipeline(ActorSystem system) {
        positions = Stream.generate(() -> system.spawn(new Position()))
                .limit(Tick.SYMBOLS)
                .toList();
    }

    public static void main(String[] args) throws Exception {
        if (!run(TICKS)) {
            System.exit(1);
        }
    }

    static boolean run(int ticks) throws Exception {
        try (ActorSystem system = ActorSystem.create("market")) {
            return new Pipeline(system).trade(ticks);
        }
    }

    private boolean trade(int ticks) throws Exception {
        TickerPort<Long> screen = Channels.newTickerConsumerFor(prices);
        Fiber<Long> shown = Fiber.start(() -> glanceAt(screen));

        try (Ring<Tick> ring = diamond()) {
            for (long number = 0; number < ticks; number++) {
                long sequence = ring.claim();
                ring.get(sequence).become(number);
                ring.publish(sequence);
            }
            balanced = ring.shutdown(Duration.ofMinutes(1));
        }
        prices.close();
        long booked = 0;
        for (ActorRef<Integer> position : positions) {
            position.send(0);
            booked += LocalActor.<Long>get(position);
        }

        Totals expected = Totals.of(ticks);
        System.out.println(ticks + " ticks, of which risk refuses " + (ticks - expected.accepted()));
        check("shares in the journal", journalled, expected.shares());
        check("shares in the positions", booked, expected.acceptedShares());
        check("prices shown (" + shown.get() + ") or missed", shown.get() + screen.missed(), expected.accepted());
        return balanced;
    }

    private Ring<Tick> diamond() {
        RingBuilder<Tick> builder = Ring.builder("ticks", 8_192, Tick::new).singleProducer();
        Stage journal = builder.handle("journal", (tick, sequence) -> journalled += tick.shares);
        Stage risk = builder.handle("risk", (tick, sequence) -> tick.refused = tick.isRisky());
        EventHandler<Tick> worker = (tick, sequence) -> book(tick);
        builder.pool("booking", List.of(worker, worker)).after(journal, risk);
        return builder.start();
    }

    private void book(Tick tick) throws InterruptedException {
        if (!tick.refused) {
            positions.get(tick.symbol).send(tick.shares);
            prices.send(tick.cents);
        }
    }

    /** A slow reader, which holds nobody up. */
    private static long glanceAt(TickerPort<Long> screen) throws InterruptedException {
        long shown = 0;
        while (screen.receive() != null) {
            if (++shown % 100 == 0) {
                Fiber.sleep(1);
            }
        }
        return shown;
    }

    private void check(String what, long found, long expected) {
        System.out.println(what + ": " + found + (found == expected ? ", as expected" : ", but should be " + expected));
        balanced &= found == expected;
    }

    /** What a plain loop over the same ticks finds. */
    private record Totals(long shares, long accepted, long acceptedShares) {
        static Totals of(int ticks) {
            Tick tick = new Tick();
            long shares = 0;
            long accepted = 0;
            long acceptedShares = 0;
            for (long number = 0; number < ticks; number++) {
                tick.become(number);
                shares += tick.shares;
                accepted += tick.isRisky() ? 0 : 1;
                acceptedShares += tick.isRisky() ? 0 : tick.shares;
            }
            return new Totals(shares, accepted, acceptedShares);
        }
    }
}
