package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Ask;
import dev.weft.mailbox.internal.SenderLine;
import dev.weft.remote.Power;
import dev.weft.remote.codec.Decoder;
import dev.weft.remote.codec.Layout;
import dev.weft.remote.protocol.Credits.Account;
import dev.weft.remote.protocol.Exports.Export;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Acts on the frames of an open session, on the loop. A message that cannot be read is reported and skipped. Any other
 * fault is thrown, and closes the connection.
 *
 * <p>A run of messages is decoded first and then delivered at once, ahead of whatever follows it. An actor that got them
 * one by one would outrun the decoder, and have to be woken for each.
 */
final class Intake implements Decoder.Context {
    private record Arrival(
            ActorRef<?> to,
            Object message,
            @Nullable Ask<?> ask,
            Map<String, String> context,
            boolean promised,
            Account account,
            int cost)
            implements SenderLine.Leaver {
        @Override
        public void onLeft() {
            account.settleLater(cost);
        }
    }

    final Credits credits;

    private final Session session;
    private final Switchboard node;
    private final Input in;
    private final Decoder decoder;
    private final Queue<Arrival> arrivals = new ArrayDeque<>();

    /** The messages and replies that the statistics have yet to hear of. */
    private int unnoted;

    /** Of the message that is being read. */
    private ActorRef<?> recipient;

    Intake(Session session, List<Layout> theirs, Input in) {
        this.session = session;
        this.in = in;
        node = session.node;
        credits = new Credits(session.outbox, node.transport);
        decoder = new Decoder(node.types, theirs, in, this);
        recipient = node.refs.local((Export) null);
    }

    void onFrame(Frame frame) {
        if (frame != Frame.MESSAGE) {
            deliverArrivals();
        }
        unnoted += frame == Frame.MESSAGE || frame == Frame.REPLY ? 1 : 0;
        switch (frame) {
            case MESSAGE -> onMessage();
            case CREDIT -> session.outbox.credit(in.readVarLong(true), in.readVarLong(true));
            case REPLY -> session.asks.onReply(in, this);
            case NO_REPLY -> session.asks.onNoReply(in);
            case CANCEL -> session.answers.onCancel(in.readVarLong(true));
            case WATCH -> session.watches.onWatch(in);
            case UNWATCH -> session.watches.onUnwatch(in.readVarLong(true));
            case DOWN -> session.watches.onDown(in);
            case LINK -> session.links.onLink(in);
            case UNLINK -> session.links.onUnlink(in);
            case EXIT -> session.links.onExit(in);
            case STOP -> use(Power.STOP, ActorRef::stop);
            case KILL -> use(Power.KILL, ActorRef::kill);
            case HEARTBEAT -> {}
            case HELLO, BYE, PROOF, TERMS, READY, DUPLICATE -> throw new Violation(frame + " follows the handshake");
        }
    }

    private void onMessage() {
        int cost = Integer.BYTES + 1 + in.limit() - in.position() + Limits.COST_OF_QUEUEING;
        ActorId id = ActorId.read(in);
        byte flags = in.readByte();
        long askId = in.readVarLong(true);
        Account account = credits.charge(id.number(), cost);
        Export export = node.refs.exports.find(id);
        ActorRef<?> to = node.refs.local(export);
        Ask<?> ask = askId == 0 ? null : session.answers.slot(askId, to);
        Map<String, String> context;
        Object message;
        try {
            checkSize("A message");
            context = (flags & Packer.WITH_CONTEXT) == 0 ? Map.of() : Contexts.read(in);
            message = checked(decode("A message", to), export, to);
        } catch (IllegalArgumentException unreadable) {
            deliverArrivals();
            report(unreadable, to);
            if (ask != null) {
                ask.giveUp(AskException.Reason.REFUSED, unreadable);
            }
            account.settle(cost);
            return;
        }
        if (id.number() == 0 && message instanceof Names.Lookup lookup) {
            deliverArrivals();
            node.names.answer(lookup);
            account.settle(cost);
        } else {
            arrivals.add(new Arrival(to, message, ask, context, (flags & Packer.PROMISED) != 0, account, cost));
        }
    }

    /** Is owed when the bytes at hand have been read, and before the session closes. */
    void deliverArrivals() {
        if (unnoted > 0) {
            session.totals.received.add(unnoted);
            unnoted = 0;
        }
        for (Arrival next; (next = arrivals.poll()) != null; ) {
            if (node.host.deliver(next.to, next.message, next.ask, next.context, next.promised, next)) {
                next.account.settle(next.cost);
            }
        }
    }

    private Object checked(@Nullable Object message, @Nullable Export export, ActorRef<?> to) {
        if (message == null) {
            throw new IllegalArgumentException("A message from " + session.peer + " is null");
        } else if (export != null && !export.accepts(message.getClass())) {
            throw new IllegalArgumentException("A message from " + session.peer + " is a "
                    + message.getClass().getTypeName() + ", which " + to + " was not exposed or sent as taking");
        }
        return message;
    }

    /** Reads the rest of the frame. Throws {@link IllegalArgumentException}, and nothing else, if that is not possible. */
    @Nullable
    Object decode(String what, @Nullable ActorRef<?> to) {
        checkSize(what);
        ActorRef<?> nobody = recipient;
        try {
            recipient = to != null ? to : nobody;
            return decoder.decode();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError unfit) {
            throw new IllegalArgumentException(
                    what + " from " + session.peer + " cannot be read: " + Reports.explain(unfit), unfit);
        } finally {
            recipient = nobody;
        }
    }

    private void checkSize(String what) {
        int size = in.limit() - in.position();
        if (size > node.settings.maxMessageBytes()) {
            throw new IllegalArgumentException(what + " from " + session.peer + " has " + size
                    + " bytes, and the limit here is " + node.settings.maxMessageBytes());
        }
    }

    void report(IllegalArgumentException unreadable, @Nullable ActorRef<?> to) {
        node.reports.limited("unreadable", unreadable::getMessage);
        session.publish(new DeadLetter(unreadable, to, DeadLetter.Reason.UNREADABLE));
    }

    private void use(Power power, Consumer<ActorRef<?>> action) {
        ActorRef<?> target = node.refs.local(ActorId.read(in));
        if (node.settings.powers().contains(power)) {
            action.accept(target);
        } else {
            node.reports.limited(power, () -> session.peer + " may not " + power + " " + target + ". See peersMay");
        }
    }

    @Override
    public ActorRef<?> readRef(Input from) {
        return node.refs.read(from, session.peer);
    }

    @Override
    public ReplyTo<?> readReplyTo(Input from) {
        return session.answers.slot(from.readVarLong(true), recipient);
    }
}
