package dev.weft.ring;

import dev.weft.agent.Agent;
import dev.weft.fiber.internal.Carrier;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Headroom;
import dev.weft.fiber.internal.Task;
import dev.weft.ring.internal.Sequencer;
import dev.weft.ring.internal.SingleProducerSequencer;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A ring of preallocated events with a running graph of consumers. Producers may be fibers or threads. Safe to share
 * between threads, within the promise of {@link RingBuilder#singleProducer()}.
 *
 * <p>The safe way to publish is by {@linkplain #publish(EventTranslator, Object) translator}. The other is to
 * {@link #claim()} a sequence, fill the event that {@link #get} gives, and {@link #publish(long)} it. <b>Every claimed
 * sequence must be published</b>, since consumers cannot pass a gap, and before its producer waits for another.
 *
 * <p>Once the ring is closed, every claim throws {@link RingClosedException}, and so does the publishing of a claim that
 * raced the closing and lost.
 *
 * @param <E> the type of the events
 */
public final class Ring<E> implements AutoCloseable {
    /** What {@link #tryClaim} gives when there is no room. It is negative, and no sequence is. */
    public static final long FULL = Sequencer.FULL;

    /** What a claim costs a fiber of its turn: as much as a send. */
    private static final int CLAIM_COST = 8;

    private final Sequencer sequencer;
    private final Slots<E> slots;
    private final Graph graph;
    private final Engine engine;
    private final Closure closure;
    private final ProducerLine line;

    /** Of the stages that come first and may sleep. With none, publishing needs no fence. */
    private final Sleepers[] sleepers;

    Ring(Sequencer sequencer, Slots<E> slots, Graph graph, Sleepers[] sleepers) {
        this.sequencer = sequencer;
        this.slots = slots;
        this.graph = graph;
        this.engine = graph.engine;
        this.closure = graph.closure;
        this.line = graph.producers;
        this.sleepers = sleepers;
        if (sequencer instanceof SingleProducerSequencer sole && sleepers.length == 0 && !engine.pacesThreads()) {
            closure.shortcut = sole;
        }
    }

    /**
     * Begins to lay out a ring.
     *
     * @param capacity exactly how many events may be claimed and not yet handled, from 1 to 2<sup>30</sup>
     * @param events makes the event of each slot, when the ring starts
     * @throws IllegalArgumentException if the capacity is out of range
     */
    public static <E> RingBuilder<E> builder(String name, int capacity, Supplier<? extends E> events) {
        return new RingBuilder<>(name, capacity, events);
    }

    /** Waits for room, and publishes an event that the translator fills. If that throws, consumers skip the event. */
    public <M> void publish(EventTranslator<? super E, ? super M> translator, M message) throws InterruptedException {
        checkArguments(translator, message);
        translate(claim(), translator, message);
    }

    /** As {@link #publish(EventTranslator, Object)}, but returns false if the ring is full. */
    public <M> boolean tryPublish(EventTranslator<? super E, ? super M> translator, M message) {
        checkArguments(translator, message);
        long sequence = tryClaim();
        if (sequence == FULL) {
            return false;
        }
        translate(sequence, translator, message);
        return true;
    }

    /**
     * Waits for room for all the messages, and publishes them as consecutive events. If the translator throws,
     * consumers see none of them.
     *
     * @throws IllegalArgumentException if there are more than the capacity
     */
    public <M> void publishAll(EventTranslator<? super E, ? super M> translator, List<? extends M> messages)
            throws InterruptedException {
        int count = checkAll(translator, messages);
        if (count > 0) {
            translateAll(claim(count), count, translator, messages);
        }
    }

    /** As {@link #publishAll}, but publishes none and returns false if there is no room for all. */
    public <M> boolean tryPublishAll(EventTranslator<? super E, ? super M> translator, List<? extends M> messages) {
        int count = checkAll(translator, messages);
        if (count > 0) {
            long last = tryClaim(count);
            if (last == FULL) {
                return false;
            }
            translateAll(last, count, translator, messages);
        }
        return true;
    }

    private int checkAll(Object translator, List<?> messages) {
        checkArguments(translator, Objects.requireNonNull(messages, "messages"));
        for (Object message : messages) {
            checkNotNull(message);
        }
        closure.checkOpen();
        return messages.size();
    }

    private <M> void translateAll(
            long last, int count, EventTranslator<? super E, ? super M> translator, List<? extends M> messages) {
        long first = last - count + 1;
        try {
            Iterator<? extends M> each = messages.iterator();
            for (long sequence = first; sequence <= last; sequence++) {
                translator.translate(slots.get(sequence), each.next());
            }
        } catch (Throwable thrown) {
            discard(first, last);
            throw thrown;
        }
        publish(first, last);
    }

    private void checkArguments(Object translator, Object message) {
        Objects.requireNonNull(translator, "translator");
        checkNotNull(message);
        if (sequencer.owesPublication()) {
            throw new IllegalStateException(
                    this + " was built for a single producer, which must publish its earlier claims first");
        }
    }

    private void checkNotNull(@Nullable Object message) {
        if (message == null) {
            throw new NullPointerException("A message to " + this + " must not be null");
        }
    }

    private <M> void translate(long sequence, EventTranslator<? super E, ? super M> translator, M message) {
        try {
            translator.translate(slots.get(sequence), message);
        } catch (Throwable thrown) {
            discard(sequence, sequence);
            throw thrown;
        }
        sequencer.publish(sequence);
        announce(sequence);
    }

    private void discard(long first, long last) {
        slots.discard(first, last);
        sequencer.publish(first, last);
        wakeConsumers();
    }

    /** Waits for room, and claims the next sequence. It fails as {@link #claim(int)} does. */
    public long claim() throws InterruptedException {
        SingleProducerSequencer sole = closure.shortcut;
        long sequence = sole != null && Carrier.mounted() == null ? sole.tryClaim(1) : FULL;
        return sequence != FULL ? sequence : claimOrWait(1);
    }

    /**
     * Waits for room, and claims the next {@code count} sequences.
     *
     * @return the highest of them
     * @throws IllegalArgumentException if {@code count} is not from 1 to the capacity
     * @throws IllegalStateException if the caller would be waiting for itself, as one of this ring's consumers may be
     */
    public long claim(int count) throws InterruptedException {
        return claimOrWait(sequencer.checkBatch(count));
    }

    private long claimOrWait(int count) throws InterruptedException {
        Headroom.forOperation();
        Task paced = engine.pacedTask();
        if (paced != null) {
            paced.pace(CLAIM_COST);
            paced.checkKilled();
        }
        closure.checkOpen();
        long last = line.isInsisting() ? FULL : sequencer.tryClaim(count);
        return last != FULL ? last : awaitRoom(count);
    }

    private long awaitRoom(int count) throws InterruptedException {
        Task self = Task.current();
        if (graph.isConsumer(self)) {
            long last = sequencer.tryClaim(count);
            if (last == FULL) {
                throw new IllegalStateException(
                        this + " is full, and its own " + self + " cannot wait for room: use tryPublish or tryClaim");
            }
            return last;
        }
        if (sequencer.isForOneProducer()) {
            checkSoleProducerMayWait(count);
        }
        return line.claim(self, count);
    }

    private void checkSoleProducerMayWait(int count) {
        if (!line.isEmpty()) {
            throw new IllegalStateException(this + " was built for a single producer, but another is waiting for room");
        }
        if (!sequencer.isPublished(sequencer.claimed() + count - sequencer.capacity())) {
            throw new IllegalStateException(this + " is full of its producer's own claims: publish them first");
        }
    }

    /** Claims the next sequence, or returns {@link #FULL}. */
    public long tryClaim() {
        return tryClaim(1);
    }

    /**
     * Claims the next {@code count} sequences, all or none. Room that is being kept for a producer that has waited in
     * vain does not count.
     *
     * @return the highest of them, or {@link #FULL}
     * @throws IllegalArgumentException if {@code count} is not from 1 to the capacity
     */
    public long tryClaim(int count) {
        Headroom.forOperation();
        if (engine.pacedTask() != null) {
            Task.beginEffect().checkKilled();
        }
        closure.checkOpen();
        sequencer.checkBatch(count);
        return line.isInsisting() ? FULL : sequencer.tryClaim(count);
    }

    /** Returns the event of a claimed sequence. It is the caller's to fill until that is published. */
    public E get(long sequence) {
        if (sequence < 0) {
            throw notClaimed(sequence, sequence);
        }
        return slots.get(sequence);
    }

    /**
     * Hands a claimed sequence to the consumers.
     *
     * @throws IllegalArgumentException if it is not claimed, is already published, or is a single producer's out of turn
     */
    public void publish(long sequence) {
        SingleProducerSequencer sole = closure.shortcut;
        if (sole != null && sole.mayPublish(sequence, sequence)) {
            sole.publish(sequence);
        } else if (sequencer.mayPublish(sequence, sequence)) {
            sequencer.publish(sequence);
            announce(sequence);
        } else {
            throw notClaimed(sequence, sequence);
        }
    }

    /** As {@link #publish(long)}, for the sequences from {@code first} to {@code last} of one claim. */
    public void publish(long first, long last) {
        if (first > last || !sequencer.mayPublish(first, last)) {
            throw notClaimed(first, last);
        }
        sequencer.publish(first, last);
        announce(last);
    }

    private IllegalArgumentException notClaimed(long first, long last) {
        String what = first == last ? "Sequence " + first : "The range from " + first + " to " + last;
        if (last == FULL) {
            return new IllegalArgumentException(
                    "The claim failed, since " + this + " was full: compare its result with Ring.FULL");
        }
        if (first >= 0
                && first <= last
                && last <= sequencer.claimed()
                && !sequencer.isPublished(first)
                && sequencer.isForOneProducer()) {
            return new IllegalArgumentException(what + " is out of turn: " + this
                    + " was built for a single producer, which must publish in the order of its claims");
        }
        return new IllegalArgumentException(
                what + " is not claimed and unpublished in " + this + ", whose last claim is " + sequencer.claimed());
    }

    private void announce(long last) {
        wakeConsumers();
        closure.checkAdmitted(last);
    }

    private void wakeConsumers() {
        if (sleepers.length > 0) {
            VarHandle.fullFence();
            for (Sleepers stage : sleepers) {
                stage.wakeOne();
            }
        }
    }

    /**
     * Returns the {@linkplain RingConsumer#agent() agents} of the consumers that run {@linkplain RingBuilder#asAgents()
     * as agents}, in the order of their stages, so that one cycle of a composite takes an event through them all.
     */
    public List<Agent> agents() {
        return graph.consumers.stream()
                .filter(RingConsumer::isAgent)
                .map(RingConsumer::agent)
                .toList();
    }

    public int capacity() {
        return sequencer.capacity();
    }

    /**
     * Returns how many claimed events have yet to pass every stage. While strands are at work it is an estimate. After
     * a halt it is how many were left behind.
     */
    public int backlog() {
        return (int) Math.min(capacity(), graph.backlog());
    }

    /** Tells whether the ring refuses events, because it was shut down or halted, or has failed. */
    public boolean isClosed() {
        return closure.isClosed();
    }

    /**
     * Closes the ring, and waits while the consumers handle all that was claimed before, and stop. When the timeout has
     * passed it halts them, even if this call was interrupted. Called by one of the consumers, it returns false at once
     * and the ring drains all the same.
     *
     * <p>On a single-producer ring whose first stages all poll, only the producer may call this while it is at work.
     *
     * @return whether every event passed every stage, and every stop hook ran, in time
     */
    public boolean shutdown(Duration timeout) throws InterruptedException {
        return graph.shutdown(TimeUnit.NANOSECONDS.convert(Objects.requireNonNull(timeout, "timeout")));
    }

    /** Closes the ring, and tells each consumer to stop after its present event. It neither drains nor waits. */
    public void halt() {
        Task.beginEffect();
        graph.halt();
    }

    /**
     * {@linkplain #halt() Halts} the ring, and waits for the stop hooks unless one of the consumers is the caller. A
     * consumer that has not stopped after a second is interrupted, unless it is an agent, and after another is logged
     * and left.
     */
    @Override
    public void close() {
        graph.close();
    }

    @Override
    public String toString() {
        return graph.toString();
    }
}
