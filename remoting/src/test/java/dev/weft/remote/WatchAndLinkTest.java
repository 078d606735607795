package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ExitReason;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.remote.Probe.Exit;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WatchAndLinkTest extends RemoteSuite {
    private static final ExitReason NORMAL = new ExitReason.Normal();
    private static final ExitReason NODE_DOWN = new ExitReason.NodeDown();

    private Proxy proxy;
    private Site a;
    private Site b;
    private Probe here;
    private Probe there;
    private ActorRef<Object> farThere;
    private ActorRef<Object> farHere;
    private ActorRef<Object> bystander;

    @BeforeEach
    void connect() throws Exception {
        proxy = proxy();
        a = site();
        b = siteBehind(proxy, builder -> builder.peersMay(Power.values()));
        here = a.probe();
        there = b.probe();
        farThere = a.refTo(b, there.ref());
        farThere.send(new Introduce(here.ref()));
        farHere = there.next(Introduce.class).ref();
        bystander = a.refTo(b, b.probe().ref());
    }

    /** When this returns, what either node sent before has reached the other. */
    private void settle() {
        echo(bystander, 0);
    }

    private void end(Probe probe) throws Exception {
        probe.ref().send("end");
        probe.join();
        settle();
    }

    @Test
    void eachWatchFiresOnceAlsoOnAnActorThatIsDown() throws Exception {
        Object first = here.watch(farThere);
        Object second = here.watch(farThere);
        here.unwatch(farThere, here.watch(farThere));
        farThere.send("end");

        assertThat(here.next()).isEqualTo(new Exit(farThere, NORMAL, first));
        assertThat(here.next()).isEqualTo(new Exit(farThere, NORMAL, second));
        Object late = here.watch(farThere);
        assertThat(here.next()).isEqualTo(new Exit(farThere, new ExitReason.NoActor(), late));
        b.node.close();
        until(() -> a.node.peers().isEmpty());
        here.assertNothingMore();
    }

    @Test
    void aWatchThatWasSetDuringAStallFiresOnce() throws Exception {
        proxy.stall(true);
        Object watch = here.watch(farThere);
        proxy.stall(false);
        farThere.stop();

        assertThat(here.next()).isEqualTo(new Exit(farThere, new ExitReason.Shutdown(), watch));
        settle();
        here.assertNothingMore();
    }

    @Test
    void aKillTravels() throws Exception {
        there.hold();
        here.watch(farThere);
        farThere.kill();
        assertThat(here.next(Exit.class).reason()).isEqualTo(new ExitReason.Killed());
    }

    @Test
    void aFailureKeepsItsClassMessageFramesCausesAndSuppressed() throws Exception {
        class Unknown extends Exception {
            Unknown(String message) {
                super(message);
            }
        }
        Unknown thrown = new Unknown("outer");
        thrown.initCause(new IOException("inner", thrown));
        thrown.addSuppressed(new AssertionError());
        here.watch(farThere);
        settle();
        there.ref().send((Probe.Callback) () -> {
            throw thrown;
        });

        Throwable cause = ((ExitReason.Failed) here.next(Exit.class).reason()).cause();

        assertThat(((RemoteException) cause).className()).isEqualTo(Unknown.class.getName());
        StringWriter printed = new StringWriter();
        cause.printStackTrace(new PrintWriter(printed));
        assertThat(printed.toString())
                .containsSubsequence(
                        "Unknown: outer",
                        "WatchAndLinkTest.java:" + thrown.getStackTrace()[0].getLineNumber(),
                        "Suppressed: remote java.lang.AssertionError",
                        "Caused by: remote java.io.IOException: inner");
    }

    @Test
    void aLostConnectionFiresAllThatCrossesItOnBothSides() throws Exception {
        Object watch = here.watch(farThere);
        ActorRef<Void> node = a.node.connect(b.node.address(), LONG);
        Object nodeWatch = here.watch(node);
        here.link(farThere);
        there.link(farHere);
        settle();

        proxy.cut();

        assertThat(here.next()).isEqualTo(new Exit(farThere, NODE_DOWN, watch));
        assertThat(here.next()).isEqualTo(new Exit(node, NODE_DOWN, nodeWatch));
        assertThat(here.next()).isEqualTo(new Exit(farThere, NODE_DOWN, null));
        assertThat(there.next()).isEqualTo(new Exit(farHere, NODE_DOWN, null));
        end(there);
        here.assertNothingMore();
    }

    @Test
    void aLinkIsSymmetric() throws Exception {
        here.link(farThere);
        end(here);
        assertThat(there.next()).isEqualTo(new Exit(farHere, NORMAL, null));
    }

    @Test
    void linksThatRepeatAndCrossMakeOneNotice() throws Exception {
        proxy.stall(true);
        for (int i = 0; i < 3; i++) {
            here.link(farThere);
            there.link(farHere);
        }
        proxy.stall(false);
        settle();
        end(there);

        assertThat(here.next()).isEqualTo(new Exit(farThere, NORMAL, null));
        here.assertNothingMore();
    }

    @Test
    void eitherSideMayUnlink() throws Exception {
        here.link(farThere);
        settle();
        there.unlink(farHere);
        settle();
        end(there);
        b.node.close();
        until(() -> a.node.peers().isEmpty());
        here.assertNothingMore();
    }

    @Test
    void unlinkAndUnwatchWithdrawNoticesThatHaveCome() throws Exception {
        Runnable release = here.hold();
        Object watch = here.watch(farThere);
        here.link(farThere);
        settle();
        end(there);

        here.unlink(farThere);
        here.unwatch(farThere, watch);

        release.run();
        here.assertNothingMore();
    }

    @Test
    void aLinkOnFailureIgnoresANormalEndAndALateLinkFindsNoActor() throws Exception {
        here.linkOnFailure(farThere);
        settle();
        end(there);
        here.assertNothingMore();

        here.linkOnFailure(farThere);
        assertThat(here.next(Exit.class).reason()).isEqualTo(new ExitReason.NoActor());
    }

    @Test
    void aLinkThatCrossesANoticeTakesToTheNextIncarnation() throws Exception {
        ChildSpec<Object> spec = ChildSpec.of("child", () -> new Probe(MailboxConfig.unbounded()));
        ActorRef<Object> child =
                SupervisorSpec.oneForOne("tree").child(spec).start(b.system).ref(spec);
        ActorRef<Object> farChild = a.refTo(b, child);
        here.link(farChild);
        settle();
        proxy.stall(true);
        child.send("crash");
        echo(child, 0);

        here.link(farChild);
        proxy.stall(false);
        settle();

        assertThat(here.next(Exit.class).reason()).isInstanceOf(ExitReason.Failed.class);
        here.assertNothingMore();
        farChild.send("end");
        assertThat(here.next(Exit.class).reason()).isEqualTo(NORMAL);
    }
}
