package dev.weft.bench.work;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Programs of the Savina actor suite (Imam and Sarkar, 2014). Their messages and decisions stand here, in {@link Mall} and
 * in {@link Table}, so that a contender adds only the actors. An actor is known by its number.
 */
public sealed interface Savina extends Work.Timed {
    /** The messages that carry nothing. */
    enum Word {
        START,
        INCREMENT,
        REPORT,
        FADE,
        EAT,
        DENIED,
        DONE
    }

    /** A producer sends {@code increments} to a counter, and then has it report its count. */
    record Counting(int increments) implements Savina {
        @Override
        public long operations() {
            return increments;
        }

        @Override
        public long checksum() {
            return increments;
        }
    }

    /** A thread deals {@code each} {@linkplain Work.FanIn#item items} to every worker, which adds up what it computes. */
    record ForkJoin(int workers, int each) implements Savina {
        public static long compute(int item) {
            double sine = Math.sin(item);
            return Math.round(1_000 * sine * sine);
        }

        @Override
        public long operations() {
            return (long) workers * each;
        }

        @Override
        public long checksum() {
            return workers
                    * IntStream.range(0, each)
                            .mapToLong(i -> compute(Work.FanIn.item(i)))
                            .sum();
        }
    }

    /** Each actor pings one at random and awaits its pong, {@code pings} times, and adds up who answered. */
    record Big(int actors, int pings) implements Savina {
        public record Ping(int from) {}

        public record Pong(int from) {}

        /** One actor's pings in one round. */
        public static final class Tour {
            private final Big work;
            private final SplittableRandom dice;
            private int answered;
            private long sum;

            private Tour(Big work, int actor) {
                this.work = work;
                dice = new SplittableRandom(actor);
            }

            public int nextTarget() {
                return dice.nextInt(work.actors);
            }

            /** Counts an answer, and returns whether another ping is due. */
            public boolean answeredBy(int actor) {
                sum += actor + 1;
                return ++answered < work.pings;
            }

            public long sum() {
                return sum;
            }
        }

        public Tour tour(int actor) {
            return new Tour(this, actor);
        }

        @Override
        public long operations() {
            return (long) actors * pings;
        }

        @Override
        public long checksum() {
            long sum = 0;
            for (int actor = 0; actor < actors; actor++) {
                Tour tour = tour(actor);
                for (int i = 0; i < pings; i++) {
                    sum += tour.nextTarget() + 1;
                }
            }
            return sum;
        }
    }

    /** Creatures go to a {@link Mall} until it has arranged {@code meetings}. Each then reports how many it had. */
    record Chameneos(int creatures, int meetings) implements Savina {
        /** Goes to the mall, and from there to a creature that waits. */
        public record Meet(int creature, int colour) {}

        /** That creature's answer. */
        public record Change(int colour) {}

        public static int firstColour(int creature) {
            return creature % 3;
        }

        /** Returns the third colour, or the same if both are alike. */
        public static int complement(int one, int other) {
            return one == other ? one : 3 - one - other;
        }

        @Override
        public long operations() {
            return meetings;
        }

        @Override
        public long checksum() {
            return 2L * meetings;
        }
    }

    /**
     * Each philosopher asks the arbitrator of a {@link Table} for two forks, {@code meals} times. One who cannot have them
     * waits for them, or with {@code retries} is denied and asks again at once.
     */
    record Philosophers(int seats, int meals, boolean retries) implements Savina {
        public record Hungry(int seat) {}

        public record Sated(int seat) {}

        @Override
        public long operations() {
            return (long) seats * meals;
        }

        @Override
        public long checksum() {
            return meals * LongStream.rangeClosed(1, seats).sum();
        }
    }

    /**
     * A teller orders all {@code transfers} at once. An account pays the other, and does nothing else until that confirms;
     * then it tells the teller. At the end each account reports its {@linkplain #weigh weighted} balance and clears it.
     */
    record Bank(int accounts, int transfers) implements Savina {
        public record Transfer(int from, int to, int amount) {}

        /** Returns the dice for one round's transfers. */
        public SplittableRandom dice() {
            return new SplittableRandom(accounts);
        }

        /** Money goes only to a higher number, so that accounts never wait for each other in a circle. */
        public Transfer next(SplittableRandom dice) {
            int from = dice.nextInt(accounts * 4 / 5);
            return new Transfer(from, dice.nextInt(from + 1, accounts), dice.nextInt(1, 1_000));
        }

        public static long weigh(int account, long balance) {
            return (account + 1) * balance;
        }

        @Override
        public long operations() {
            return transfers;
        }

        @Override
        public long checksum() {
            SplittableRandom dice = dice();
            long sum = 0;
            for (int i = 0; i < transfers; i++) {
                Transfer transfer = next(dice);
                sum += weigh(transfer.to, transfer.amount) - weigh(transfer.from, transfer.amount);
            }
            return sum;
        }
    }
}
