package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTest extends ActorSuite {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCrashSpreadsFromEitherSide(boolean fromTheLinker) {
        Script linker = mortal();
        Script linked = mortal();
        linker.link(linked.ref());
        Script crashing = fromTheLinker ? linker : linked;
        crashing.ref().send(boom);
        LifecycleException thrown = (LifecycleException)
                thrownBy((fromTheLinker ? linked : linker)::join).getCause();
        assertThat(thrown).hasCause(boom);
        assertThat(thrown.exit()).isEqualTo(new ExitMessage(crashing.ref(), new ExitReason.Failed(boom), null));
    }

    @Test
    void linkFiresOnANormalEndAndOnceHoweverOftenItIsMade() throws Exception {
        Script peer = mortal();
        trapping(self -> {
                    self.link(peer.ref());
                    self.link(peer.ref());
                    peer.link(self.ref());
                    self.link(self.ref());
                    end(peer, "end");
                    assertThat(self.drain()).containsExactly(new Script.Exit(peer.ref(), NORMAL, null));
                })
                .join();
    }

    @Test
    void linkOnFailureIgnoresOnlyANormalEnd() throws Exception {
        List<Script> peers = List.of(mortal(), mortal(), mortal(), mortal());
        trapping(self -> {
                    peers.forEach(peer -> self.linkOnFailure(peer.ref()));
                    end(peers.get(0), "end");
                    end(peers.get(1), boom);
                    assertThat(self.nextExit().reason()).isEqualTo(new ExitReason.Failed(boom));
                    peers.get(2).ref().stop();
                    assertThat(self.nextExit().reason()).isEqualTo(SHUTDOWN);
                    peers.get(3).ref().kill();
                    assertThat(self.nextExit().reason()).isEqualTo(KILLED);
                    self.linkOnFailure(peers.get(0).ref());
                    assertThat(self.nextExit().reason()).isEqualTo(NO_ACTOR);
                })
                .join();
    }

    @Test
    void unlinkFreesBothSidesAndLeavesWatchesAlone() throws Exception {
        Script peer = mortal();
        Script survivor = mortal();
        trapping(self -> {
                    self.link(peer.ref());
                    self.link(survivor.ref());
                    Object watch = self.watch(peer.ref());
                    self.unlink(peer.ref());
                    self.unlink(survivor.ref());
                    end(peer, boom);
                    assertThat(self.drain())
                            .containsExactly(new Script.Exit(peer.ref(), new ExitReason.Failed(boom), watch));
                })
                .join();
        survivor.ref().send("end");
        assertThat(survivor.get()).isEqualTo("done");
    }

    @Test
    void unwatchLeavesTheLinkAlone() throws Exception {
        Script peer = mortal();
        trapping(self -> {
                    self.link(peer.ref());
                    self.unwatch(peer.ref(), self.watch(peer.ref()));
                    end(peer, "end");
                    assertThat(self.drain()).containsExactly(new Script.Exit(peer.ref(), NORMAL, null));
                })
                .join();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void unlinkWithdrawsAQueuedNoticeEvenIfItWasSkipped(boolean skipped) throws Exception {
        Script peer = mortal();
        trapping(self -> {
                    self.link(peer.ref());
                    end(peer, boom);
                    if (skipped) {
                        assertThat(self.receive(Duration.ZERO, String.class)).isNull();
                    }
                    self.unlink(peer.ref());
                    assertThat(self.drain()).isEmpty();
                })
                .join();
    }

    @Test
    void aNoticeEndsASelectiveReceiveAndIsConsumed() throws Exception {
        Script peer = mortal();
        run(self -> {
            self.link(peer.ref());
            self.self().send(1);
            peer.ref().send(boom);
            assertThat(thrownBy(() -> self.receive(String.class))).isInstanceOf(LifecycleException.class);
            assertThat(self.drain()).containsExactly(1);
        });
    }

    @Test
    void spawnLinkedSeesEvenTheShortestLife() throws Exception {
        trapping(self -> {
                    for (int round = 0; round < 200; round++) {
                        ActorRef<Object> child = self.spawnLinked(new Script(brief -> {}));
                        assertThat(self.receive()).isEqualTo(new Script.Exit(child, NORMAL, null));
                    }
                })
                .join();
    }

    @Test
    void aSpawnLinkedChildFollowsItsParent() {
        Script child = new Script(Script::receive);
        thrownBy(spawn(self -> {
            self.spawnLinked(child);
            throw boom;
        })::join);
        assertThat(thrownBy(child::join))
                .hasCauseInstanceOf(LifecycleException.class)
                .hasRootCause(boom);
    }

    @Test
    void aCrashRunsAroundARingAndIsLoggedOnce() {
        List<Script> ring = Stream.generate(this::mortal).limit(50).toList();
        for (int i = 0; i < ring.size(); i++) {
            ring.get(i).link(ring.get((i + 1) % ring.size()).ref());
        }
        ring.get(0).ref().send(boom);
        assertThat(ring).allSatisfy(actor -> assertThat(thrownBy(actor::join)).hasRootCause(boom));
        assertThat(log.records("crashed")).hasSize(1);
    }
}
