package dev.weft.examples.behavior;

import dev.weft.actor.ActorSystem;
import dev.weft.behavior.Cast;
import dev.weft.behavior.Invocation;
import dev.weft.behavior.ProxyServer;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Suspendable;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;

/** A proxy server: ten thousand fibers book seats in a plain object that has no lock, and no seat is sold twice. */
public final class BoxOffice {
    private static final int CUSTOMERS = 10_000;

    @Suspendable
    interface Seats {
        /** Gives the number of the seat. */
        int book() throws SoldOutException;

        @Cast
        void release(int count);
    }

    static final class SoldOutException extends Exception {}

    static final class Hall implements Seats {
        private int released;
        private int sold;

        @Override
        public int book() throws SoldOutException {
            if (sold == released) {
                throw new SoldOutException();
            }
            return ++sold;
        }

        @Override
        public void release(int count) {
            released += count;
        }
    }

    private BoxOffice() {}

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        try (ActorSystem system = ActorSystem.create("theatre")) {
            ChildSpec<Invocation<Seats>> hall = ChildSpec.of("hall", () -> new ProxyServer<>(Seats.class, new Hall()));
            Supervisor theatre = SupervisorSpec.oneForOne("theatre").child(hall).start(system);
            Seats seats = ProxyServer.proxy(Seats.class, theatre.ref(hall), Duration.ofSeconds(30));

            seats.release(9_000);
            List<Fiber<Optional<Integer>>> customers = new ArrayList<>();
            for (int i = 0; i < CUSTOMERS; i++) {
                customers.add(Fiber.start(() -> tryToBook(seats)));
            }

            Set<Integer> taken = new HashSet<>();
            int turnedAway = 0;
            for (Fiber<Optional<Integer>> customer : customers) {
                Optional<Integer> seat = customer.get();
                seat.ifPresent(taken::add);
                turnedAway += seat.isEmpty() ? 1 : 0;
            }
            System.out.println(taken.size() + " different seats sold, " + turnedAway + " customers turned away");
        }
    }

    private static Optional<Integer> tryToBook(Seats seats) {
        try {
            return Optional.of(seats.book());
        } catch (SoldOutException soldOut) {
            return Optional.empty();
        }
    }
}
