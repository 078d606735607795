package dev.weft.bench.work;

import java.time.Duration;

/** The shape and size of a workload. Every contender is handed the same value. */
public sealed interface Work {
    /** Work that is timed, round after round. */
    sealed interface Timed extends Work
            permits Rings, FanIn, Events, Pipe, Ask, Calls, Skynet, Restart, Children, Echo, Remote, Savina {
        /** Returns the number of operations in a round. */
        long operations();

        /** Returns what a correct round computes. */
        long checksum();
    }

    /**
     * {@code count} rings of {@code size} actors, each with one token. The head of a ring adds up the values that it
     * sees, from 0 until {@link #lastToken}; every other actor passes the token on, plus one.
     */
    record Rings(int count, int size, int laps) implements Timed {
        public int lastToken() {
            return laps * (size - 1);
        }

        @Override
        public long operations() {
            return (long) count * size * laps;
        }

        @Override
        public long checksum() {
            return (long) count * (size - 1) * sumBelow(laps + 1);
        }
    }

    /** {@code senders} actors each send {@code each} {@linkplain #item items} to one actor, which adds them up. */
    record FanIn(int senders, int each, boolean intoRing) implements Timed {
        /** The size of Weft's ring mailbox and of the array queue. */
        public static final int CAPACITY = 65_536;

        private static final int CACHED_INTEGERS = 128;

        /** Returns a sender's message number {@code i}, which is never allocated. */
        public static Integer item(int i) {
            return i & (CACHED_INTEGERS - 1);
        }

        @Override
        public long operations() {
            return (long) senders * each;
        }

        @Override
        public long checksum() {
            long cycles = each / CACHED_INTEGERS;
            return senders * (cycles * sumBelow(CACHED_INTEGERS) + sumBelow(each % CACHED_INTEGERS));
        }
    }

    /** {@code producers} threads each publish the numbers below {@code each} to one, which parks or yields when idle. */
    record Events(int producers, int each, boolean parks) implements Timed {
        public static final int CAPACITY = 65_536;

        @Override
        public long operations() {
            return (long) producers * each;
        }

        @Override
        public long checksum() {
            return producers * sumBelow(each);
        }
    }

    /** One strand sends {@linkplain FanIn#item items} through a channel to another, which adds them up. */
    record Pipe(int capacity, int messages) implements Timed {
        @Override
        public long operations() {
            return messages;
        }

        @Override
        public long checksum() {
            return new FanIn(1, messages, false).checksum();
        }
    }

    /** An actor or a platform thread asks a server for the successor of each number below {@code calls}, in turn. */
    record Ask(int calls, boolean fromThread) implements Timed {
        public static final Duration TIMEOUT = Duration.ofSeconds(10);

        @Override
        public long operations() {
            return calls;
        }

        @Override
        public long checksum() {
            return sumBelow(calls + 1);
        }
    }

    /** As {@link Ask} from an actor, but the server is a behaviour: a proxy server, or else a plain one. */
    record Calls(int calls, boolean byProxy) implements Timed {
        /** Returns the same work for an actor with a loop of its own. */
        public Ask bare() {
            return new Ask(calls, false);
        }

        @Override
        public long operations() {
            return calls;
        }

        @Override
        public long checksum() {
            return bare().checksum();
        }
    }

    /** A tree of actors is spawned, adds up the numbers of its leaves and ends. {@code leaves} is a power of ten. */
    record Skynet(int leaves) implements Timed {
        public static final int BRANCHES = 10;

        @Override
        public long operations() {
            return ((long) leaves * BRANCHES - 1) / (BRANCHES - 1);
        }

        @Override
        public long checksum() {
            return sumBelow(leaves);
        }
    }

    /** A supervised child is sent {@code crashes} fatal messages, and then tells how often it was started anew. */
    record Restart(int crashes) implements Timed {
        @Override
        public long operations() {
            return crashes;
        }

        @Override
        public long checksum() {
            return crashes;
        }
    }

    /** Beside {@code others} children of a dynamic supervisor, one more is started, restarted and removed, in turn. */
    record Children(int others, int cycles) implements Timed {
        /** Returns the same work in a small supervisor. */
        public Children few() {
            return new Children(100, cycles);
        }

        @Override
        public long operations() {
            return cycles;
        }

        @Override
        public long checksum() {
            return 2L * cycles;
        }
    }

    /** Each of {@code connections} sends {@code each} numbered messages to an echo server, one at a time. */
    record Echo(int connections, int each) implements Timed {
        public static final int BYTES = 64;

        @Override
        public long operations() {
            return (long) connections * each;
        }

        @Override
        public long checksum() {
            return sumBelow(operations());
        }
    }

    /**
     * An actor sends {@code messages} numbered {@link Sample}s to an actor in another JVM. That one either adds them up and
     * returns the sum, or returns each before the next is sent. Several {@code receivers}, which only Weft has, are sent to in
     * turn, and each returns its own sum.
     */
    record Remote(int messages, boolean oneWay, Link link, int receivers) implements Timed {
        public enum Link {
            PLAIN,
            TLS,
            /** Plain, between nodes whose threads never rest. */
            SPINNING,
            /** Plain, to the entities of a cluster. */
            SHARDED
        }

        public Remote(int messages, boolean oneWay, Link link) {
            this(messages, oneWay, link, 1);
        }

        /** Returns the same work for plain remote actors. */
        public Remote plain() {
            return new Remote(messages, oneWay, Link.PLAIN, receivers);
        }

        @Override
        public long operations() {
            return messages;
        }

        @Override
        public long checksum() {
            return sumBelow(messages);
        }
    }

    /** {@code actors} actors wait for a message and are weighed. Then each is sent its number, and ends. */
    record Idle(int actors) implements Work {
        public long checksum() {
            return sumBelow(actors);
        }
    }

    /** While {@code pairs} pairs play ping-pong, outside messages and timers are timed, {@code samples} of each. */
    record Fairness(int pairs, int samples) implements Work {}

    private static long sumBelow(long n) {
        return n * (n - 1) / 2;
    }
}
