package dev.weft.ring;

/** The one producer writes both positions. It publishes in order, so one number says what is published. */
final class SingleProducerSequencer extends Sequencer {
    private final Sequence claimed = new Sequence();
    private final Sequence published = new Sequence();

    /** The producer's own copy of {@code published}, whose cache line consumers keep taking away. */
    private final Sequence ownPublished = new Sequence();

    SingleProducerSequencer(int capacity, Sequence[] gates) {
        super(capacity, gates);
    }

    @Override
    long claim(int count) {
        long current = claimed.getPlain();
        long last = current + count;
        if (!fits(current, last)) {
            return FULL;
        }
        claimed.setRelease(last);
        return last;
    }

    @Override
    public void publish(long sequence) {
        ownPublished.setRelease(sequence);
        published.setRelease(sequence);
    }

    @Override
    public void publish(long lo, long hi) {
        publish(hi);
    }

    @Override
    boolean isPending(long sequence) {
        return sequence <= claimed.getPlain() && sequence > ownPublished.getPlain();
    }

    @Override
    public boolean isPublished(long sequence) {
        return sequence <= published.getAcquire();
    }

    @Override
    public long highestPublished(long from, long upTo) {
        return Math.max(from - 1, Math.min(upTo, published.getAcquire()));
    }

    @Override
    public long claimed() {
        return claimed.get();
    }
}
