package dev.weft.cluster.chaos;

import dev.weft.cluster.chaos.Event.Calm;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.cluster.chaos.Network.Cut;
import java.util.List;
import java.util.concurrent.Callable;

/** What is done to a cluster that is well, and undone again. Nothing is done to help it heal. */
enum Fault {
    KILL,
    PAUSE,
    ZOOKEEPER_RESET,
    ZOOKEEPER_BLACK_HOLE,
    PEERS_RESET,
    PEERS_BLACK_HOLE,
    KILL_LEADER,
    STOP_ENSEMBLE,
    RESTART_ALL;

    /** Decides how long a fault lasts. */
    interface Hold {
        /** The condition tells whether the fault has had its full effect. */
        void until(String what, Callable<Boolean> effect) throws InterruptedException;
    }

    void inflict(Stage stage, int site, Hold hold) throws Exception {
        int node = stage.nodeAt(site);
        switch (this) {
            case KILL -> {
                stage.kill(site);
                takeOver(stage, site, node, hold, () -> stage.start(site));
            }
            case PAUSE -> takeOver(stage, site, node, hold, stage.pause(site));
            case ZOOKEEPER_RESET -> takeOver(stage, site, node, hold, stage.network.cutFromZooKeeper(site, Cut.RESET));
            case ZOOKEEPER_BLACK_HOLE ->
                takeOver(stage, site, node, hold, stage.network.cutFromZooKeeper(site, Cut.BLACK_HOLE));
            case PEERS_RESET -> isolate(stage, site, hold, Cut.RESET);
            case PEERS_BLACK_HOLE -> isolate(stage, site, hold, Cut.BLACK_HOLE);
            case KILL_LEADER -> killLeader(stage);
            case STOP_ENSEMBLE -> stopEnsemble(stage, hold);
            case RESTART_ALL -> {
                for (int turn = 0; turn < Network.SITES; turn++) {
                    restart(stage, (site + turn) % Network.SITES);
                }
            }
        }
    }

    private static void takeOver(Stage stage, int site, int node, Hold hold, AutoCloseable fault) throws Exception {
        try (fault) {
            long since = System.nanoTime();
            hold.until("the others take over", () -> stage.worksWithout(site, node, since));
        }
    }

    private static void isolate(Stage stage, int site, Hold hold, Cut how) throws Exception {
        try (AutoCloseable cut = stage.network.cutFromPeers(site, how)) {
            long since = System.nanoTime();
            hold.until(
                    "the node has no peer, and the others have each other",
                    () -> Stage.sites().stream()
                            .allMatch(each ->
                                    stage.says(each, since, status -> status.peers() == (each == site ? 0 : 1))
                                            && stage.recorder.hasFailedAsk(stage.nodeAt(each), since)));
        }
    }

    /** A node that is in touch half a lease later has been confirmed by the new leader. */
    private static void killLeader(Stage stage) throws Exception {
        stage.ensemble.killLeader();
        long lapse = System.nanoTime() + NodeMain.LEASE.toNanos() / 2;
        Stage.await("two servers keep the nodes in touch")
                .until(() -> Stage.sites().stream().allMatch(site -> stage.says(site, lapse, Status::inTouch)));
        stage.ensemble.start();
    }

    private static void stopEnsemble(Stage stage, Hold hold) throws Exception {
        stage.ensemble.killAll();
        long since = System.nanoTime();
        hold.until(
                "every node stops its work",
                () -> Stage.sites().stream()
                        .allMatch(site ->
                                stage.says(site, since, status -> !status.inTouch() && status.entities() == 0)));
        stage.ensemble.start();
    }

    private static void restart(Stage stage, int site) throws Exception {
        long before = System.nanoTime();
        stage.awaitHealth();
        long from = System.nanoTime();
        int node = stage.nodeAt(site);
        stage.leave(List.of(site));
        Stage.await("the others take over").until(() -> stage.worksWithout(site, node, from));
        stage.start(site);
        stage.awaitHealth();
        Span part = new Span(from, System.nanoTime());
        stage.awaitHealth();
        stage.recorder.add(new Calm(new Span(before, System.nanoTime()), part));
    }
}
