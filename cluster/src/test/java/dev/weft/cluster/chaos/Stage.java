package dev.weft.cluster.chaos;

import dev.weft.cluster.chaos.Event.Answered;
import dev.weft.cluster.chaos.Event.Killed;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.remote.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The JVMs of a run and the network between them, and what can be seen of them meanwhile. For one thread. */
final class Stage implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private record Running(int node, Child jvm) {}

    final Ensemble ensemble;
    final Network network;
    final Recorder recorder;

    private final Ports ports = new Ports();
    private final Map<Integer, Running> bySite = new HashMap<>();
    private final Path folder;
    private int nodes;

    Stage(Path folder, Recorder recorder) throws IOException {
        this.folder = folder;
        this.recorder = recorder;
        ensemble = new Ensemble(folder, ports);
        network = new Network(folder, ports, ensemble.clientPorts);
    }

    static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(50))
                .atMost(PATIENCE);
    }

    static List<Integer> sites() {
        return IntStream.range(0, Network.SITES).boxed().toList();
    }

    void start(int site) throws IOException {
        int node = ++nodes;
        Child jvm = new Child(
                folder.resolve("node" + node + ".log"),
                network.hostsOf(site),
                NodeMain.class,
                node,
                network.portOf(site),
                recorder.port(),
                network.connectStringOf(site));
        bySite.put(site, new Running(node, jvm));
    }

    int nodeAt(int site) {
        return bySite.get(site).node;
    }

    AutoCloseable pause(int site) throws IOException {
        return bySite.get(site).jvm.pause();
    }

    void kill(int site) {
        Running victim = bySite.remove(site);
        long from = System.nanoTime();
        victim.jvm.kill();
        recorder.add(new Killed(victim.node, new Span(from, System.nanoTime())));
    }

    void leave(List<Integer> sites) throws IOException, InterruptedException {
        for (int site : sites) {
            bySite.get(site).jvm.askToEnd();
        }
        for (int site : sites) {
            bySite.get(site).jvm.awaitEnd();
            bySite.remove(site);
        }
    }

    /** The last to have answered for it. */
    int siteOfSingleton() {
        int node = recorder.answer(nodeAt(0), NodeMain.SINGLETON, Long.MIN_VALUE)
                .orElseThrow()
                .receipt()
                .life()
                .node();
        return sites().stream().filter(site -> nodeAt(site) == node).findAny().orElse(0);
    }

    boolean says(int site, long since, Predicate<Status> condition) {
        return recorder.status(nodeAt(site), since).filter(condition).isPresent();
    }

    /** Whether the other sites get answers from every key, and none from the node that was at this one. */
    boolean worksWithout(int site, int node, long since) {
        return sites().stream()
                .filter(other -> other != site)
                .flatMap(other -> answers(other, since))
                .allMatch(answer ->
                        answer.isPresent() && answer.get().receipt().life().node() != node);
    }

    /** Waits until all are in touch, agree on the members, hold equal shares, and get a new answer from every key. */
    void awaitHealth() {
        long since = System.nanoTime();
        await("the cluster heals").until(() -> complaints(since), List::isEmpty);
    }

    private List<String> complaints(long since) {
        Optional<String> members = recorder.status(nodeAt(0), since).map(Status::members);
        Predicate<Status> well = status -> status.inTouch()
                && status.size() == Network.SITES
                && members.equals(Optional.of(status.members()))
                && status.shards() == NodeMain.SHARDS / Network.SITES;
        return sites().stream()
                .filter(site -> !says(site, since, well) || answers(site, since).anyMatch(Optional::isEmpty))
                .map(site -> "node " + nodeAt(site) + " says " + recorder.status(nodeAt(site), since) + ", and "
                        + answers(site, since).filter(Optional::isEmpty).count() + " keys do not answer it")
                .toList();
    }

    private Stream<Optional<Answered>> answers(int site, long since) {
        return IntStream.range(0, NodeMain.KEYS).mapToObj(key -> recorder.answer(nodeAt(site), key, since));
    }

    @Override
    public void close() throws IOException {
        List.copyOf(bySite.keySet()).forEach(this::kill);
        try (ports;
                network) {
            ensemble.close();
        }
    }
}
