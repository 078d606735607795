package dev.weft.ring.internal;

/**
 * Fields with 56 bytes on either side, so that they share no 64-byte cache line with others wherever they are allocated.
 * The JVM may reorder the fields of one class but lays out a superclass's {@code long}s first, hence three classes.
 */
@SuppressWarnings("unused") // the padding is never read
final class Padded {
    private Padded() {}

    abstract static class Before {
        private long p1, p2, p3, p4, p5, p6, p7;
    }

    /** Of a {@link Sequence}. */
    abstract static class Value extends Before {
        long value;
    }

    abstract static class AfterValue extends Value {
        private long q1, q2, q3, q4, q5, q6, q7;
    }

    /** Of a {@link Sequencer}: what its producers write, and consumers seldom read. */
    abstract static class Claims extends Before {
        long claimed = -1;

        /**
         * A sequence up to which claims are known to fit, which keeps producers off the consumers' cache lines until the
         * ring looks full. Racing producers may set it back, which costs only another look at the gates. It is released
         * and acquired, so a producer that trusts it inherits the ordering of the one that read the gates.
         */
        long knownLimit = -1;

        /** A single producer's own copy of what it has published, since consumers keep taking the other's line away. */
        long ownPublished = -1;
    }

    abstract static class AfterClaims extends Claims {
        private long q1, q2, q3, q4, q5, q6, q7;
    }
}
