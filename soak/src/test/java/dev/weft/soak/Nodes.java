package dev.weft.soak;

import static dev.weft.soak.Violation.check;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LifecycleMessage;
import dev.weft.actor.Statistics;
import dev.weft.remote.Node;
import dev.weft.remote.Power;
import dev.weft.remote.Proxy;
import dev.weft.soak.Message.Item;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Two nodes send to each other through proxies that cut, stall, slow and refuse their connections. A sender watches its
 * recipient, sends, and stops it. Each message arrives at most once, and in order. One may be missing only if the one notice
 * is {@code NodeDown}, or if the recipient crashed, which spends the watch, and a connection was lost.
 */
final class Nodes implements Activity {
    private static final Duration FAILURE_TIMEOUT = Duration.ofMillis(500);
    private static final Set<Reason> REASONS = EnumSet.of(
            Reason.MAILBOX_FULL, Reason.DISPLACED, Reason.RECIPIENT_DOWN, Reason.NODE_DOWN, Reason.OUTBOUND_FULL);

    private record Peer(ActorSystem system, Node node, Proxy proxy) {}

    private record Flow(Ledger ledger, Peer to, ActorRef<Message> sink, WatchingSender sender) {}

    private final Site site;
    private final Peer east;
    private final Peer west;

    Nodes(Site site) throws IOException, InterruptedException {
        this.site = site;
        east = start("east");
        west = start("west");
    }

    private Peer start(String name) throws IOException, InterruptedException {
        ActorSystem system = site.newSystem(name);
        system.onDeadLetter(site.books::onDeadLetterOfNode);
        Proxy proxy = new Proxy();
        Node node = Node.builder(system)
                .bind(0)
                .advertise("127.0.0.1", proxy.port())
                .messages(Message.class)
                .peersMay(Power.STOP)
                .failureTimeout(FAILURE_TIMEOUT)
                .reconnectBackoff(Duration.ofMillis(1), Duration.ofMillis(20))
                .start();
        proxy.forwardTo(node.boundPort());
        return new Peer(system, node, proxy);
    }

    @Override
    public void playRound(SplittableRandom random) throws Exception {
        long lossesBefore = losses();
        List<Flow> flows = List.of(prepare(east, west, random), prepare(west, east, random));
        east.system().spawn(flows.get(0).sender());
        west.system().spawn(flows.get(1).sender());
        Thread.sleep(random.nextInt(10));
        disturb(random);
        for (Flow flow : flows) {
            flow.sender().join();
            flow.sink().stop(); // the sender's stop may have been lost
            Site.awaitEnd(flow.sink());
            flow.to().node().hide("sink");
            ExitReason reason = flow.sender().reason;
            if (reason instanceof ExitReason.NodeDown
                    || (reason instanceof ExitReason.Failed && isCutShort(flow.ledger(), lossesBefore))) {
                site.books.writeOff(flow.ledger());
            } else {
                site.books.balance(flow.ledger());
            }
        }
    }

    /** Messages to an actor that has crashed may still be on their way. If they vanish, the round stalls here. */
    private boolean isCutShort(Ledger ledger, long lossesBefore) {
        await().forever()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> ledger.unsettled().isEmpty() || losses() != lossesBefore);
        return !ledger.unsettled().isEmpty();
    }

    private long losses() {
        return east.system().statistics().peers().stream()
                .mapToLong(Statistics.OfPeer::losses)
                .sum();
    }

    private Flow prepare(Peer from, Peer to, SplittableRandom random) throws IOException, InterruptedException {
        Ledger ledger = site.books.open(1, 1_000, REASONS);
        ActorRef<Message> sink = to.system().spawn(new Sink(site.books, Site.anyMailbox(random), 0, random.nextLong()));
        to.node().expose("sink", sink, Message.class);
        ActorRef<Message> far = from.node().awaitActor(to.node().address(), "sink", Message.class, Site.FOR_EVER);
        return new Flow(ledger, to, sink, new WatchingSender(ledger, far, random.nextLong()));
    }

    /** Either node may have dialled, so a fault strikes both proxies. */
    private void disturb(SplittableRandom random) throws InterruptedException {
        List<Proxy> proxies = List.of(east.proxy(), west.proxy());
        long millis = random.nextInt(20);
        switch (random.nextInt(12)) {
            case 0, 1 -> proxies.forEach(Proxy::cut);
            case 2 -> {
                proxies.forEach(proxy -> proxy.refusing = true);
                proxies.forEach(Proxy::cut);
            }
            case 3 -> proxies.forEach(proxy -> proxy.delayMillis = 2);
            case 4 -> {
                proxies.forEach(proxy -> proxy.stall(true));
                millis = random.nextLong(FAILURE_TIMEOUT.toMillis() * 2);
            }
            default -> millis = 0;
        }
        Thread.sleep(millis);
        for (Proxy proxy : proxies) {
            proxy.refusing = false;
            proxy.delayMillis = 0;
            proxy.stall(false);
        }
    }

    @Override
    public void close() throws IOException {
        for (Peer peer : List.of(east, west)) {
            peer.node().close();
            peer.proxy().close();
        }
    }

    private static final class WatchingSender extends Sender {
        ExitReason reason;

        WatchingSender(Ledger ledger, ActorRef<Message> target, long seed) {
            super(ledger, 0, target, true, seed);
        }

        @Override
        Message wrap(Item item) {
            return random.nextInt(20) == 0 ? new Message.Parcel(item, "x".repeat(random.nextInt(50_000))) : item;
        }

        @Override
        protected Object handleLifecycleMessage(LifecycleMessage notice) {
            return ((ExitMessage) notice).reason();
        }

        @Override
        protected Void doRun() throws InterruptedException {
            watch(target);
            super.doRun();
            target.stop();
            reason = (ExitReason) receive();
            Object second = receive(Duration.ofMillis(5));
            check(second == null, "one watch gave %s and %s", reason, second);
            return null;
        }
    }
}
