package dev.weft.actor;

import dev.weft.fiber.internal.Tick;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * What goes with the message in hand: its context, its sample, and its timing for the flight recorder. An actor has one of
 * these only while it needs any of them. Used by its strand alone.
 */
final class Handling {
    private final Incarnation<?> actor;
    private final @Nullable ActorContext context;

    private long sentAt = Stamp.UNSAMPLED;
    private long receivedAt;

    /** Began at the first receive in {@code timedIn}. So a busy actor reads the clock once in a tick, not in a message. */
    private @Nullable SlowMessageEvent timing;

    private @Nullable Tick timedIn;

    Handling(Incarnation<?> actor, @Nullable ActorContext context) {
        this.actor = actor;
        this.context = context;
    }

    static boolean isRecorded() {
        return FlightRecorder.isInitialized() && SlowMessageEvent.isWanted();
    }

    /** A stamped message is about to be received, or examined. */
    void begin(Stamp stamp) {
        if (context != null) {
            context.enter(stamp.context());
        }
        sentAt = stamp.sentAt();
        if (sentAt != Stamp.UNSAMPLED) {
            receivedAt = actor.ref.system.engine.nanoTime();
        }
    }

    /** It stays in the mailbox, and will be sampled when it is received. */
    void skip() {
        sentAt = Stamp.UNSAMPLED;
    }

    /** A receive begins. False if this is no longer needed. */
    boolean end() {
        stopClocks();
        if (context != null) {
            context.reset();
        }
        return context != null || timing != null;
    }

    /** At the actor's end this comes alone, so that its crash is logged in the context of the message. */
    void stopClocks() {
        if (sentAt != Stamp.UNSAMPLED) {
            reportSample();
        }
        if (!isRecorded()) {
            timing = null;
            return;
        }
        Tick now = actor.engine().tick();
        if (timing == null || now == null || now != timedIn) {
            timedIn = now;
            timing = SlowMessageEvent.lap(timing, actor);
        }
    }

    private void reportSample() {
        LocalSystem system = actor.ref.system;
        long waited = receivedAt - sentAt;
        sentAt = Stamp.UNSAMPLED;
        Stamps stamps = system.stamps;
        if (stamps != null) {
            stamps.report(actor.ref.tally().name, waited, system.engine.nanoTime() - receivedAt);
        }
    }
}
