package dev.weft.ring.internal;

/** The one producer writes both positions. It publishes in order, so one number says what is published. */
public final class SingleProducerSequencer extends Sequencer {
    private final Sequence published = new Sequence();

    SingleProducerSequencer(int capacity, Sequence[] gates) {
        super(capacity, gates);
    }

    @Override
    public long tryClaim(int count) {
        long current = claimed;
        long last = current + count;
        if (!fits(current, last)) {
            return FULL;
        }
        CLAIMED.setRelease(this, last);
        return last;
    }

    @Override
    public void publish(long sequence) {
        ownPublished = sequence;
        published.setRelease(sequence);
    }

    @Override
    public void publish(long lo, long hi) {
        publish(hi);
    }

    @Override
    public boolean mayPublish(long first, long last) {
        return first == ownPublished + 1 && last <= claimed;
    }

    @Override
    public boolean owesPublication() {
        return claimed != ownPublished;
    }

    @Override
    public boolean isPublished(long sequence) {
        return sequence <= published.getAcquire();
    }

    @Override
    public long highestPublished(long from, long upTo) {
        return Math.max(from - 1, Math.min(upTo, published.getAcquire()));
    }
}
