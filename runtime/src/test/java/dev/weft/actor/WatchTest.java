package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WatchTest extends ActorSuite {
    @Test
    void aNoticeThatIsMappedToItselfIsReceived() throws Exception {
        Script target = dead();
        run(self -> {
            Object watch = self.watch(target.ref(), exit -> exit);
            assertThat(self.receive(ExitMessage.class)).isEqualTo(new ExitMessage(target.ref(), NO_ACTOR, watch));
        });
    }

    @Test
    void theNoticeGivesTheActorTheReasonAndTheWatch() throws Exception {
        List<Script> targets = List.of(mortal(), mortal(), mortal(), mortal());
        List<ExitReason> reasons = List.of(NORMAL, new ExitReason.Failed(boom), SHUTDOWN, KILLED);
        List<Consumer<ActorRef<Object>>> ends =
                List.of(ref -> ref.trySend("end"), ref -> ref.trySend(boom), ActorRef::stop, ActorRef::kill);
        trapping(self -> {
                    for (int i = 0; i < targets.size(); i++) {
                        ActorRef<Object> target = targets.get(i).ref();
                        Object watch = self.watch(target);
                        ends.get(i).accept(target);
                        assertThat(self.receive()).isEqualTo(new Script.Exit(target, reasons.get(i), watch));
                    }
                })
                .join();
    }

    @Test
    void eachWatchFiresOnceAlsoOnTheDead() throws Exception {
        Script target = mortal();
        trapping(self -> {
                    Object first = self.watch(target.ref());
                    Object second = self.watch(target.ref());
                    end(target, "end");
                    Object third = self.watch(target.ref());
                    assertThat(self.drain())
                            .containsExactly(
                                    new Script.Exit(target.ref(), NORMAL, first),
                                    new Script.Exit(target.ref(), NORMAL, second),
                                    new Script.Exit(target.ref(), NO_ACTOR, third));
                })
                .join();
    }

    @Test
    void aNoticeIsIgnoredByDefault() throws Exception {
        run(self -> {
            self.watch(dead().ref());
            self.self().send("next");
            assertThat(self.drain()).containsExactly("next");
        });
    }

    @Test
    void lastMessagesComeFirstAndTheNameIsFree() throws Exception {
        run(self -> {
            for (int round = 0; round < 200; round++) {
                Script target = spawn(dying -> {
                    dying.register("name");
                    sendAll(self.ref(), 1, 2);
                });
                self.watch(target.ref(), exit -> "ended");
                assertThat(List.of(self.receive(), self.receive(), self.receive()))
                        .containsExactly(1, 2, "ended");
                assertThat(system.lookup("name")).isEmpty();
            }
        });
    }

    @Test
    void noNoticeIsSeenAfterUnwatch() throws Exception {
        Script target = mortal();
        trapping(self -> {
                    self.unwatch(target.ref(), self.watch(target.ref()));
                    Object queued = self.watch(target.ref());
                    Object skipped = self.watch(target.ref(), exit -> "mapped");
                    Object kept = self.watch(target.ref());
                    end(target, "end");
                    self.unwatch(target.ref(), queued);
                    assertThat(self.receive(Duration.ZERO, Integer.class)).isNull();
                    self.unwatch(target.ref(), skipped);
                    assertThat(self.drain()).containsExactly(new Script.Exit(target.ref(), NORMAL, kept));
                })
                .join();
    }

    @Test
    void aSelectiveReceiveLeavesANoticeForLaterUnlessItIsMapped() throws Exception {
        Script dead = dead();
        trapping(self -> {
                    Object watch = self.watch(dead.ref());
                    self.watch(dead.ref(), exit -> "mapped");
                    assertThat(self.receive(Object.class)).isEqualTo("mapped");
                    assertThat(self.nextExit().watch()).isSameAs(watch);
                })
                .join();
    }

    @Test
    void aNoticeWhoseMapperThrowsIsConsumed() throws Exception {
        run(self -> {
            self.watch(dead().ref(), exit -> {
                throw boom;
            });
            assertThat(thrownBy(self::receive)).isSameAs(boom);
            assertThat(self.drain()).isEmpty();
        });
    }

    @Test
    void spawnWatchedSeesEvenTheShortestLife() throws Exception {
        trapping(self -> {
                    for (int round = 0; round < 200; round++) {
                        Watched<Object> child = self.spawnWatched(new Script(brief -> {}));
                        assertThat(self.receive()).isEqualTo(new Script.Exit(child.ref(), NORMAL, child.watch()));
                        self.spawnWatched(new Script(brief -> {}), ExitMessage::reason);
                        assertThat(self.receive()).isEqualTo(NORMAL);
                    }
                })
                .join();
    }

    @Test
    void aDeadWatcherOrLinkedActorIsNotKeptReachable() throws Exception {
        Script target = trapping(self -> {
            while (true) {
                self.receive();
            }
        });
        WeakReference<?> watcher = watchLinkAndEnd(target.ref());
        target.ref().send("displaces the notice as the last thing received");
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            System.gc();
            return watcher.get() == null;
        });
    }

    /** In a system of its own, since a scheduler remembers its latest threads, and a thread what it ran. */
    private WeakReference<?> watchLinkAndEnd(ActorRef<?> target) throws Exception {
        Script watcher = new Script(self -> {
            self.link(target);
            self.watch(target);
        });
        try (ActorSystem brief = ActorSystem.create("brief")) {
            LocalActor.join(strands == Strands.FIBERS ? brief.spawn(watcher) : brief.spawnThread(watcher));
        }
        return new WeakReference<>(watcher.ref());
    }
}
