package dev.weft.ring;

/**
 * A {@code long} with 56 bytes on either side, so that it has a 64-byte cache line to itself wherever it is allocated.
 * The JVM may reorder the fields of one class but lays out a superclass's {@code long}s first, hence three classes.
 */
@SuppressWarnings("unused") // the padding is never read
final class Padded {
    private Padded() {}

    abstract static class Before {
        private long p1, p2, p3, p4, p5, p6, p7;
    }

    abstract static class Value extends Before {
        long value;
    }

    abstract static class After extends Value {
        private long q1, q2, q3, q4, q5, q6, q7;
    }
}
