package dev.weft.actor;

import dev.weft.actor.internal.Alias;
import dev.weft.actor.internal.Ask;
import dev.weft.actor.internal.Branch;
import dev.weft.actor.internal.Life;
import dev.weft.actor.internal.RemoteHost;
import dev.weft.actor.internal.Route;
import dev.weft.fiber.internal.LogLimit;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.SenderLine;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link RemoteHost}. */
final class Remoting implements RemoteHost {
    private final LocalSystem system;
    private final Closer closer;

    Remoting(LocalSystem system, Closer closer) {
        this.system = system;
        this.closer = closer;
    }

    @Override
    public <M> ActorRef<M> refFor(Route route) {
        return new FarRef<>(system, route);
    }

    @Override
    public <M> ActorRef<M> refFor(Alias alias) {
        return new AliasRef<>(alias);
    }

    @Override
    public boolean isBelow(Task task, ActorRef<?> supervisor) {
        Branch branch = task instanceof Incarnation<?> actor && actor.ref.slot != null ? actor.ref.slot.branch : null;
        while (branch != null && branch.address() != supervisor) {
            branch = branch.above();
        }
        return branch != null;
    }

    @Override
    public void addCluster(Supplier<Statistics.OfCluster> figures) {
        system.ledger.clusters.add(figures);
    }

    @Override
    public void removeCluster(Supplier<Statistics.OfCluster> figures) {
        system.ledger.clusters.remove(figures);
    }

    @Override
    public <M> ActorRef<M> deadRef(String name) {
        Slot<M> slot = new Slot<>(system, name, name, null);
        slot.retire();
        return slot.ref();
    }

    @Override
    public @Nullable Route routeOf(ActorRef<?> ref) {
        if (ref instanceof AliasRef<?> alias) {
            throw alias.refusal();
        }
        return Ref.known(ref) instanceof FarRef<?> far ? far.route : null;
    }

    @Override
    public @Nullable Life tryObserve(ActorRef<?> local, Life.Observer observer) {
        return LocalRef.of(local).tryObserve(observer);
    }

    @Override
    public boolean isDown(ActorRef<?> local) {
        return LocalRef.of(local).isDown();
    }

    @Override
    public @Nullable MailboxConfig mailboxOf(ActorRef<?> local) {
        return LocalRef.of(local).mailbox.configIfKnown();
    }

    @Override
    public Ask<@Nullable Object> newAsk(ActorRef<?> local, Ask.FarAsker asker) {
        return new FarReply(LocalRef.of(local), asker);
    }

    @Override
    public Map<String, String> captureContext() {
        return system.propagators.captureTexts();
    }

    @Override
    public void addPeers(Supplier<List<Statistics.OfPeer>> peers) {
        system.ledger.nodes.add(peers);
    }

    @Override
    public void removePeers(Supplier<List<Statistics.OfPeer>> peers) {
        system.ledger.nodes.remove(peers);
    }

    @Override
    public boolean deliver(
            ActorRef<?> local,
            Object message,
            @Nullable Ask<?> ask,
            Map<String, String> context,
            boolean promised,
            SenderLine.Leaver onSettled) {
        Stamps stamps = LocalRef.of(local).system.stamps;
        Stamp stamp = stamps == null ? null : stamps.ofPeer(context);
        Object item = ask == null ? Envelope.ifNeeded(message, stamp) : new Request(message, (Reply<?>) ask, stamp);
        return Overflow.relay(LocalRef.of(local).mailbox, item, promised, onSettled);
    }

    @Override
    public void publish(DeadLetter letter) {
        system.publish(letter);
    }

    @Override
    public LogLimit logLimit() {
        return system.logLimit;
    }

    @Override
    public void addCloseHook(Runnable hook) {
        closer.addHook(hook);
    }

    @Override
    public void removeCloseHook(Runnable hook) {
        closer.removeHook(hook);
    }
}
