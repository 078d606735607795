package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.actor.internal.Chatter;
import dev.weft.actor.internal.Inbox;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.actor.internal.Relay;
import dev.weft.actor.internal.TreeHost;
import dev.weft.channel.Channels;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes the messages for one shard from the couriers that have opened it, and hands it over without losing any.
 *
 * <pre>
 * from      to        when
 * SERVING   CLOSING   it is released, or hears of a later claim. It refuses new couriers, and tells the others
 * CLOSING   DRAINING  each has answered behind its last message, or is gone. It stops the entities behind their backlogs
 * DRAINING  the end   they have all ended
 * </pre>
 *
 * A key is vacated only while DRAINING, so all that any sender has sent here is handled before anything that it sends there.
 */
final class Shard extends BasicActor<Object, Boolean> implements Infrastructure {
    private static final int CAPACITY = 1_024;

    enum Note implements Chatter {
        RELEASE,
        SWEEP,
        /** A courier that is registered here may be stuck on its way elsewhere. */
        CHECK_PROGRESS
    }

    private enum Phase {
        SERVING,
        CLOSING,
        DRAINING
    }

    private record Gone(ActorRef<?> courier) {}

    private final Tenure tenure;

    /** With the watch on each. */
    private final Map<ActorRef<?>, Object> couriers = new HashMap<>();

    private final List<Wire.Vacate> earlyClaimants = new ArrayList<>();
    private Phase phase = Phase.SERVING;
    private boolean hasProgressed;

    Shard(Tenure tenure) {
        // Only timers and answers are posted here, and none may be lost behind the other nodes' messages.
        super(new MailboxConfig(CAPACITY, Channels.OverflowPolicy.BLOCK).withMaxDeferred(Integer.MAX_VALUE));
        this.tenure = tenure;
    }

    @Override
    protected Boolean doRun() throws InterruptedException {
        Relay<Object> relay = ((BehaviorHost) system()).relayOf(this);
        Inbox<Object> inbox = ((TreeHost) system()).inboxOf(this);
        Residents residents = new Residents(
                tenure, Residents.specOf(tenure.kind, tenure.claim()).startWithin(this), relay, inbox);
        Duration idle = tenure.kind.idle();
        if (idle != null) {
            startRepeatingTimer(Note.SWEEP, Note.SWEEP, idle.dividedBy(Residents.SWEEPS_WHILE_IDLE));
        }
        try {
            tenure.onServing(self(), inbox);
            residents.open();
            while (phase != Phase.DRAINING || !residents.isEmpty()) {
                Object message = relay.receive();
                if (message instanceof EntityMessage delivery && phase != Phase.DRAINING) {
                    hasProgressed = true;
                    residents.deliver(delivery, relay.hold());
                } else if (message instanceof Batch batch && phase != Phase.DRAINING) {
                    hasProgressed = true;
                    deliverAll(batch.messages(), relay, residents);
                } else {
                    handle(message, relay, residents);
                }
            }
        } finally {
            residents.dropAll();
        }
        return true;
    }

    private static void deliverAll(List<EntityMessage> messages, Relay<Object> relay, Residents residents)
            throws InterruptedException {
        int next = 0;
        try {
            while (next < messages.size()) {
                EntityMessage delivery = messages.get(next++);
                residents.deliver(delivery, relay.letterOf(delivery));
            }
        } finally {
            while (next < messages.size()) {
                relay.letterOf(messages.get(next++)).drop(DeadLetter.Reason.RECIPIENT_DOWN, null);
            }
        }
    }

    private void handle(Object message, Relay<Object> relay, Residents residents) throws InterruptedException {
        if (message instanceof Residents.Resident changed) {
            residents.settle(changed);
        } else if (message instanceof Wire.Open open) {
            onOpen(open);
        } else if (message instanceof Wire.Closed closed) {
            forget(closed.courier());
        } else if (message instanceof Gone gone) {
            forget(gone.courier);
        } else if (message instanceof Wire.Vacate vacate) {
            release();
            earlyClaimants.add(vacate);
        } else if (message instanceof Note note) {
            onNote(note, residents);
        } else {
            relay.hold().drop(DeadLetter.Reason.RECIPIENT_DOWN, null);
        }
        if (phase == Phase.CLOSING && couriers.isEmpty()) {
            phase = Phase.DRAINING;
            residents.drain();
        }
        if (phase == Phase.DRAINING) {
            earlyClaimants.forEach(residents::vacate);
            earlyClaimants.clear();
        }
    }

    private void onNote(Note note, Residents residents) {
        switch (note) {
            case RELEASE -> release();
            case SWEEP -> residents.sweep();
            case CHECK_PROGRESS -> {
                if (!hasProgressed) {
                    List.copyOf(couriers.keySet()).forEach(this::forget);
                }
                hasProgressed = false;
                checkProgressLater();
            }
        }
    }

    @SuppressWarnings("NullAway") // the slot takes null
    private void onOpen(Wire.Open open) {
        long token = tenure.claim().token;
        if (open.after() > token) {
            release(); // what it has sent to the later claimant must be handled first
        }
        if (phase == Phase.SERVING) {
            forget(open.courier());
            couriers.put(open.courier(), watch(open.courier(), exit -> new Gone(exit.actor())));
        }
        open.reply().send(phase == Phase.SERVING ? token : null);
    }

    private void forget(ActorRef<?> courier) {
        Object watch = couriers.remove(courier);
        if (watch != null) {
            unwatch(courier, watch);
        }
    }

    @SuppressWarnings("unchecked") // each end takes the other's message
    private void release() {
        if (phase == Phase.SERVING) {
            phase = Phase.CLOSING;
            tenure.release();
            Wire.Moving moving = new Wire.Moving((ActorRef<Wire.Closed>) (ActorRef<?>) self());
            couriers.keySet().forEach(courier -> ((ActorRef<Wire.Moving>) courier).post(moving));
            checkProgressLater();
        }
    }

    /** A repeating timer could tick again just after a check that was held up, and cut off couriers that are sending. */
    private void checkProgressLater() {
        startTimer(Note.CHECK_PROGRESS, Note.CHECK_PROGRESS, tenure.station.access.lease());
    }
}
